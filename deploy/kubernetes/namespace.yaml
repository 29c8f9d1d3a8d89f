apiVersion: v1
kind: Namespace
metadata:
  name: pyrstotahti
  labels:
    pod-security.kubernetes.io/enforce: restricted
