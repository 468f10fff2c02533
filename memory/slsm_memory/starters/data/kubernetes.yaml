# Kubernetes workloads. kubectl and Helm are in kubectl.yaml, and OOMKilled is in resources.yaml.

- id: starter-k8s-crash-loop
  title: Pod is in CrashLoopBackOff
  category: kubernetes
  severity: high
  pattern:
    - 'CrashLoopBackOff'
    - 'Back-off (\S+ )?restarting failed container'
  symptoms:
    - api-7d9f8b6c5-x2k4q   0/1   CrashLoopBackOff   6 (2m ago)   9m
    - Warning  BackOff  kubelet  Back-off restarting failed container api in pod api-7d9f8b6c5-x2k4q
  near_misses:
    - Back-off pulling image "shop/api:1.4"
  keywords: [pod keeps restarting, kubernetes container crashes on start]
  values:
    - 'in pod (?P<pod>[a-z0-9.-]+)|^(?P<pod_>[a-z0-9.-]+) +\d+/\d+ +CrashLoop'
  root_causes:
    - The program exits at start, for lack of a setting or a dependency
    - It exceeds its memory limit or fails its liveness probe
  fixes:
    - step: Read the log of the run that crashed
      command: kubectl logs <pod> --previous
    - step: Read its last state, exit code and events
      command: kubectl describe pod <pod>

- id: starter-k8s-image-pull
  title: Pod cannot pull its image
  category: kubernetes
  severity: high
  pattern:
    - 'ImagePullBackOff|ErrImage(Never)?Pull'
    - 'Back-off pulling image|Failed to pull image "|trying and failing to pull image'
  symptoms:
    - api-7d9f8b6c5-x2k4q   0/1   ImagePullBackOff   0   3m
    - 'Warning  Failed  kubelet  Error: ErrImagePull'
    - 'Failed to pull image "shop/api:1.4": rpc error: code = NotFound'
    - 'container "api" in pod "api-0" is waiting to start: trying and failing to pull image'
  near_misses:
    - Successfully pulled image "shop/api:1.4" in 2.1s
  keywords: [kubernetes cannot pull image, image pull secret missing]
  values:
    - 'in pod "(?P<pod>[^"]+)"|^(?P<pod_>[a-z0-9.-]+) +\d+/\d+ +(?:Image|Err)'
  root_causes:
    - The name or tag is wrong, or the image exists only on your machine
    - The registry is private and the namespace has no pull secret
  fixes:
    - step: Read the registry's answer in the events
      command: kubectl describe pod <pod>
    - step: Correct the tag, add imagePullSecrets, or load a local image into kind or minikube

- id: starter-k8s-unschedulable
  title: Pod cannot be scheduled
  category: kubernetes
  severity: high
  general: true
  pattern:
    - 'FailedScheduling|\b0/\d+ nodes are available'
    - '\d+ Insufficient (cpu|memory)|had untolerated taint|didn''t match Pod''s node affinity'
  symptoms:
    - 'Warning  FailedScheduling  default-scheduler  0/3 nodes are available: 3 Insufficient cpu.'
    - '0/1 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }.'
  near_misses:
    - Successfully assigned default/api-0 to node-2
  keywords: [pod stuck in pending, no node has enough cpu or memory]
  root_causes:
    - No node has room for the pod's requests, or a taint or selector rules the nodes out
  fixes:
    - step: Compare the requests with each node's allocation and taints
      command: kubectl describe nodes
    - step: Lower the requests, correct the selector or toleration, or add a node

- id: starter-k8s-volume
  title: Pod cannot get its persistent volume
  category: kubernetes
  severity: high
  several: true
  pattern:
    - 'unbound (immediate )?PersistentVolumeClaims|no persistent volumes available for this claim'
    - '(persistentvolumeclaim|storageclass\S*) "[^"]+" not found'
    - 'Multi-Attach error|FailedAttachVolume|Unable to attach or mount volumes'
  symptoms:
    - '0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.'
    - storageclass.storage.k8s.io "fast" not found
    - Multi-Attach error for volume "pvc-3f9a" Volume is already exclusively attached to one node
  near_misses:
    - '0/3 nodes are available: 3 Insufficient memory.'
  keywords: [pvc stuck pending, kubernetes volume will not attach]
  values:
    - 'persistentvolumeclaim "(?P<claim>[^"]+)"'
  root_causes:
    - The storage class is missing or has no provisioner
    - A ReadWriteOnce volume is still attached to another node
  fixes:
    - step: Read the claim's events, and list the classes
      command: kubectl describe pvc <claim>; kubectl get storageclass
    - step: For Multi-Attach, give the Deployment the Recreate strategy

- id: starter-k8s-config-missing
  title: Pod refers to a missing Secret or ConfigMap
  category: kubernetes
  severity: high
  pattern:
    - 'CreateContainerConfigError'
    - '\b(secret|configmap)s? "[^"]+" not found'
    - 'couldn''t find key \S+ in (Secret|ConfigMap)'
  symptoms:
    - api-0   0/1   CreateContainerConfigError   0   40s
    - 'MountVolume.SetUp failed for volume "config" : configmap "app-config" not found'
    - "Error: couldn't find key DATABASE_URL in Secret default/app"
  near_misses:
    - 'Error from server (NotFound): pods "api-0" not found'
  keywords: [kubernetes secret not found, configmap missing in namespace]
  values:
    - '^(?P<pod>[a-z0-9.-]+) +\d+/\d+ +Create'
  root_causes:
    - The object or key does not exist in the pod's namespace
  fixes:
    - step: Compare the name in the pod's events with what exists
      command: kubectl describe pod <pod>; kubectl get secret,configmap -n <namespace>

- id: starter-k8s-probe
  title: A pod's health probe fails
  category: kubernetes
  severity: medium
  pattern:
    - '(Liveness|Readiness|Startup) probe (failed|errored)'
    - 'failed (liveness|startup) probe'
  symptoms:
    - 'Readiness probe failed: HTTP probe failed with statuscode: 503'
    - 'Liveness probe failed: Get "http://10.1.4.7:8080/healthz": dial tcp 10.1.4.7:8080: connect: connection refused'
    - Container api failed liveness probe, will be restarted
  near_misses:
    - container shop-db-1 is unhealthy
  keywords: [pod never becomes ready, liveness check restarts pod]
  root_causes:
    - The probe has the wrong port or path, or the program listens only on 127.0.0.1
    - The program starts or answers more slowly than the probe allows
  fixes:
    - step: Compare the probe with what the program logs
      command: kubectl describe pod <pod>; kubectl logs <pod>
    - step: Add a startupProbe for a slow start, or raise timeoutSeconds

- id: starter-k8s-evicted
  title: Pod was evicted from its node
  category: kubernetes
  severity: high
  pattern:
    - 'The node (was low on resource|had condition)'
    - '\d/\d +Evicted\b|ephemeral local storage usage exceeds'
  symptoms:
    - 'The node was low on resource: ephemeral-storage. Container api was using 9Gi, which exceeds its request of 0.'
    - 'Pod was rejected: The node had condition: [DiskPressure].'
    - api-7d9f8b6c5-x2k4q   0/1   Evicted   0   2h
  near_misses:
    - evicted 120 keys from the cache
  keywords: [pods evicted, node disk pressure]
  root_causes:
    - The node ran short of disk or memory, and pods above their requests go first
  fixes:
    - step: Read the node's conditions
      command: kubectl describe node <node>
    - step: Set requests that match real use, and move large files to a volume

- id: starter-k8s-rollout
  title: A rollout does not finish
  category: kubernetes
  severity: high
  several: true
  pattern:
    - 'exceeded its progress deadline|ProgressDeadlineExceeded'
    - '(error|FAILED): .{0,80}timed out waiting for the condition'
    - '(UPGRADE|INSTALLATION) FAILED: context deadline exceeded'
  symptoms:
    - 'error: deployment "api" exceeded its progress deadline'
    - 'Error: UPGRADE FAILED: timed out waiting for the condition'
    - 'Error: INSTALLATION FAILED: context deadline exceeded'
  near_misses:
    - 'Waiting for deployment "api" rollout to finish: 1 of 3 updated replicas are available...'
  keywords: [deployment rollout stuck, helm wait times out]
  values:
    - 'deployment "(?P<name>[^"]+)"'
  root_causes:
    - The new pods or hook jobs do not become ready
  fixes:
    - step: Find the pods that are not ready, and why
      command: kubectl get pods; kubectl get events --sort-by=.lastTimestamp
    - step: Go back to the last revision, which replaces the running pods
      command: kubectl rollout undo deployment/<name>
      destructive: true
