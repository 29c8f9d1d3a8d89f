"""The operations over one WebSocket. It needs the gevent worker of gunicorn."""
