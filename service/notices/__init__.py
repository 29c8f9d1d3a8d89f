"""Who is told what. Each channel, such as webhooks, delivers the notices that it wants."""
