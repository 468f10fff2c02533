# kubectl and Helm.

- id: starter-kubectl-unreachable
  title: kubectl cannot reach the cluster
  category: kubernetes
  severity: high
  pattern:
    - 'The connection to the server \S+ was refused'
    - 'Kubernetes cluster unreachable|Unable to connect to the server: dial tcp'
    - 'couldn''t get current server API group list.{0,160}(refused|timeout)'
    - 'current-context (is not|must be) set|no context exists with the name|context was not found for specified context'
  symptoms:
    - The connection to the server localhost:8080 was refused - did you specify the right host or port?
    - 'Error: Kubernetes cluster unreachable: Get "http://localhost:8080/version": dial tcp 127.0.0.1:8080: connect: connection refused'
    - 'Unable to connect to the server: dial tcp 10.0.0.1:6443: i/o timeout'
    - 'error: current-context is not set'
  near_misses:
    - 'error: You must be logged in to the server (Unauthorized)'
  keywords: [kubectl connection refused, kubeconfig missing, cluster is unreachable]
  root_causes:
    - There is no kubeconfig or context; kubectl then tries localhost:8080
    - The local cluster is stopped, or the VPN is down
  fixes:
    - step: See which context is in use
      command: kubectl config get-contexts
    - step: Select one, or fetch a kubeconfig from your provider
      command: kubectl config use-context <context>

- id: starter-kubectl-unauthorized
  title: The cluster does not accept your login
  category: kubernetes
  severity: medium
  pattern:
    - 'You must be logged in to the server|the server has asked for the client to provide credentials'
    - 'getting credentials: exec'
  symptoms:
    - 'error: You must be logged in to the server (Unauthorized)'
    - 'Unable to connect to the server: getting credentials: exec: executable gke-gcloud-auth-plugin not found'
  near_misses:
    - 'Error from server (Forbidden): pods is forbidden: User "dev" cannot list resource "pods"'
  keywords: [kubectl unauthorized, kubeconfig credentials expired]
  root_causes:
    - The token or certificate expired, the login plugin is missing, or another cloud profile is active
  fixes:
    - step: See which user and plugin the context uses
      command: kubectl config view --minify
    - step: Log in to the provider again, and fetch the kubeconfig anew

- id: starter-k8s-forbidden
  title: Kubernetes RBAC forbids the action
  category: kubernetes
  severity: medium
  several: true
  pattern:
    - 'forbidden: User .{1,200} cannot \w+ (resource|path)'
  symptoms:
    - 'Error from server (Forbidden): pods is forbidden: User "dev" cannot list resource "pods" in API group "" in the namespace "prod"'
    - 'secrets "db" is forbidden: User "system:serviceaccount:ci:default" cannot get resource "secrets" in API group ""'
  near_misses:
    - 'pods "api-0" is forbidden: exceeded quota: compute'
  keywords: [service account lacks permission, kubectl forbidden, rbac role missing]
  values:
    - 'in the namespace "(?P<namespace>[^"]+)"'
  root_causes:
    - No role grants that verb on that resource in that namespace
  fixes:
    - step: List what you may do there
      command: kubectl auth can-i --list -n <namespace>
    - step: Ask the cluster's owner for a Role and RoleBinding with that verb and resource

- id: starter-k8s-unknown-kind
  title: The cluster does not know the resource kind
  category: kubernetes
  severity: medium
  several: true
  pattern:
    - 'no matches for kind|ensure CRDs are installed first'
    - 'the server doesn''t have a resource type'
  symptoms:
    - 'error: resource mapping not found for name: "web" namespace: "" from "ingress.yaml": no matches for kind "Ingress" in version "extensions/v1beta1"'
    - 'error: the server doesn''t have a resource type "certificates"'
  near_misses:
    - 'Error from server (NotFound): deployments.apps "api" not found'
  keywords: [crd not installed, kubernetes apiversion removed]
  values:
    - '(?:for kind|resource type) "(?P<kind>[^"]+)"'
  root_causes:
    - The apiVersion was removed from this Kubernetes version, or the CRD is not installed
  fixes:
    - step: See which version the cluster serves; then update the manifest or install the CRD
      command: kubectl api-resources | grep -i <kind>

- id: starter-k8s-not-found
  title: The Kubernetes object is not in this namespace
  category: kubernetes
  severity: low
  general: true
  pattern:
    - 'Error from server \(NotFound\)'
    - 'namespaces "[^"]+" not found'
  symptoms:
    - 'Error from server (NotFound): pods "api-7d9f8b6c5-x2k4q" not found'
    - 'Error: INSTALLATION FAILED: create: failed to create: namespaces "shop" not found'
  near_misses:
    - 'error: the server doesn''t have a resource type "pod2"'
  keywords: [kubectl cannot find pod, wrong namespace or context]
  values:
    - '(?P<kind>[\w.]+) "[^"]+" not found'
  root_causes:
    - The namespace or context is another one, or the pod was replaced under a new name
  fixes:
    - step: Search every namespace
      command: kubectl config current-context; kubectl get <kind> -A

- id: starter-k8s-immutable
  title: A Kubernetes field cannot be changed
  category: kubernetes
  severity: medium
  pattern:
    - '(^|: )field is immutable'
    - 'updates to statefulset spec for fields other than|pod updates may not change fields'
  symptoms:
    - 'The Deployment "api" is invalid: spec.selector: Invalid value: v1.LabelSelector{}: field is immutable'
    - 'The StatefulSet "db" is invalid: spec: Forbidden: updates to statefulset spec for fields other than ''replicas'' are forbidden'
  near_misses:
    - the object has been modified; please apply your changes to the latest version
  keywords: [cannot change deployment selector, job template immutable]
  values:
    - '^\$ .*kubectl .*-f (?P<file>[^\s;&|]+)'
  root_causes:
    - Selectors, Job templates and volume claim templates are fixed at creation
  fixes:
    - step: See what changed, and put it back if it was not meant
      command: kubectl diff -f <file>
    - step: Otherwise recreate the object, which stops its pods
      command: kubectl replace --force -f <file>
      destructive: true

- id: starter-helm-pending
  title: A Helm release is stuck or failed
  category: kubernetes
  severity: medium
  pattern:
    - 'another operation \(install/upgrade/rollback\) is in progress'
    - 'has no deployed releases|cannot re-?use a name that is still in use'
  symptoms:
    - 'Error: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress'
    - 'Error: UPGRADE FAILED: "api" has no deployed releases'
    - 'Error: INSTALLATION FAILED: cannot re-use a name that is still in use'
  near_misses:
    - 'Error: UPGRADE FAILED: timed out waiting for the condition'
  keywords: [helm pending-upgrade, helm release already exists]
  root_causes:
    - An earlier run was interrupted or is still going, or install was used on an existing release
  fixes:
    - step: Read the release's state, and check that no deploy is running
      command: helm history <release> -n <namespace>
    - step: If it is deployed, upgrade it in place of installing
      command: helm upgrade --install <release> <chart> -n <namespace>
    - step: If it is pending, go back to the last good revision
      command: helm rollback <release> <revision> -n <namespace>
      destructive: true

- id: starter-helm-template
  title: A Helm template does not render
  category: kubernetes
  severity: medium
  several: true
  pattern:
    - 'nil pointer evaluating interface'
    - 'YAML parse error on \S+/templates/'
  symptoms:
    - 'Error: template: api/templates/deployment.yaml:21:28: executing "api/templates/deployment.yaml" at <.Values.image.tag>: nil pointer evaluating interface {}.tag'
    - 'Error: YAML parse error on api/templates/service.yaml: error converting YAML to JSON'
  near_misses:
    - 'panic: runtime error: invalid memory address or nil pointer dereference'
  keywords: [helm value missing, helm chart render error]
  root_causes:
    - A parent key is missing from the values, or an included block has the wrong indent
  fixes:
    - step: Render the chart, and read the line that is named
      command: helm template <chart> -f <values> --debug
