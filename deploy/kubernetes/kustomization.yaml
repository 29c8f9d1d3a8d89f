# Make the Secret `redis` as docs/deploy.md tells, and then: kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: pyrstotahti
resources: [namespace.yaml, redis.yaml, api.yaml, worker.yaml]

images:
  - name: pyrstotahti
    newName: registry.invalid/pyrstotahti  # replace it with where you pushed the image
    newTag: 1.2.0
  # The same image, in Redis's pod. It is named apart so that an upgrade need not restart Redis.
  - name: pyrstotahti-repair
    newName: registry.invalid/pyrstotahti
    newTag: 1.2.0

configMapGenerator:
  - name: settings
    literals:
      - PYRSTOTAHTI_TRUSTED_PROXIES=1
      # To archive ended games, add PYRSTOTAHTI_ARCHIVE_URL: see docs/deploy.md.
      # One for each core of a pod's limit. The defaults would count the node's cores.
      - PYRSTOTAHTI_API_PROCESSES=1
      - PYRSTOTAHTI_THINKING_PROCESSES=1  # the worker's other core is for the tables
