apiVersion: v1
kind: Service
metadata:
  name: redis
spec:
  clusterIP: None
  selector: {app: redis}
  ports:
    - {name: redis, port: 6379}
---
# Redis holds every hand. It has a password too, since not every cluster enforces this.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis
spec:
  podSelector:
    matchLabels: {app: redis}
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - {key: app, operator: In, values: [api, worker]}
      ports:
        - port: 6379
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: redis
spec:
  serviceName: redis
  replicas: 1
  selector:
    matchLabels: {app: redis}
  template:
    metadata:
      labels: {app: redis}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: repair  # cuts a last write that a power cut tore, and waits while the disk is full
          image: pyrstotahti-repair
          command: [python, -m, service.cli.serve.repair, /data]
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {cpu: "2", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: games, mountPath: /data}
      containers:
        - name: redis
          image: redis:8
          env:
            - name: REDISCLI_AUTH  # the probe's redis-cli reads it by this name
              valueFrom:
                secretKeyRef: {name: redis, key: REDISCLI_AUTH}
          args:
            - redis-server
            - --requirepass
            - $(REDISCLI_AUTH)
            - --appendonly
            - "yes"
            - --appendfsync
            - always
            - --maxmemory-policy
            - noeviction
            - --save
            - ""
            - --maxmemory
            - 1gb  # half of the limit: rewriting the log can double the memory
          terminationMessagePolicy: FallbackToLogsOnError  # `describe` then shows a full disk
          ports:
            - {name: redis, containerPort: 6379}
          readinessProbe:
            exec: {command: [redis-cli, -e, ping]}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:  # not a ping, which fails while a long log loads
            tcpSocket: {port: redis}
            failureThreshold: 6
          resources:
            requests: {cpu: 500m, memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: games, mountPath: /data}
        - name: torn-copies  # deletes the copies that `repair` keeps, after 12 hours
          image: pyrstotahti-repair
          command: [python, -m, service.cli.serve.torn_copies, /data]
          resources:
            requests: {cpu: 10m, memory: 64Mi}
            limits: {cpu: 500m, memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: games, mountPath: /data}
  volumeClaimTemplates:
    - metadata:
        name: games
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
