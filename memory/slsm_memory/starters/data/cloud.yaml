# Cloud credentials and Terraform.

- id: starter-aws-no-credentials
  title: No AWS credentials were found
  category: cloud
  severity: medium
  pattern:
    - 'Unable to locate credentials|NoCredentialsError|NoCredentialProviders|Could not load credentials from any providers'
    - 'Unable to load (AWS )?credentials from any|No valid credential sources found|The config profile \S+ could not be found'
  symptoms:
    - 'botocore.exceptions.NoCredentialsError: Unable to locate credentials'
    - 'CredentialsProviderError: Could not load credentials from any providers'
    - 'Error: No valid credential sources found'
  near_misses:
    - An error occurred (ExpiredToken) when calling the ListBuckets operation
  keywords: [aws credentials missing, aws profile not set, boto3 has no credentials]
  root_causes:
    - No profile, variable or role is available to this process or container
  fixes:
    - step: See where the CLI looks
      command: aws configure list
    - step: Log in, and set AWS_PROFILE to that profile; for access keys, run aws configure
      command: aws sso login --profile <profile>

- id: starter-aws-bad-credentials
  title: AWS credentials are expired or invalid
  category: cloud
  severity: medium
  pattern:
    - '\(ExpiredToken\) when calling the|(\(|<Code>|api error )ExpiredToken|^ExpiredToken(Exception)?:|security token included in the request is (expired|invalid)'
    - 'InvalidClientTokenId|InvalidAccessKeyId|SignatureDoesNotMatch|SSO session .{0,60}expired|Error loading SSO Token'
  symptoms:
    - 'An error occurred (ExpiredToken) when calling the GetCallerIdentity operation: The security token included in the request is expired'
    - An error occurred (InvalidAccessKeyId) when calling the ListBuckets operation
    - The SSO session associated with this profile has expired or is otherwise invalid.
  near_misses:
    - 'TokenExpiredError: jwt expired'
  keywords: [aws session expired, aws access key invalid]
  root_causes:
    - The session ended, or old AWS_* variables override the profile
  fixes:
    - step: See where the credentials come from
      command: aws configure list
    - step: Unset stale variables, and log in again
      command: aws sso login --profile <profile>

- id: starter-aws-access-denied
  title: AWS denied the action
  category: cloud
  severity: medium
  several: true
  pattern:
    - '\((AccessDenied(Exception)?|UnauthorizedOperation)\) when calling|is not authorized to perform:? [\w-]+:'
    - 'AccessDenied: Access Denied|<Code>AccessDenied</Code>|api error AccessDenied'
  symptoms:
    - 'An error occurred (AccessDenied) when calling the PutObject operation: Access Denied'
    - 'User: arn:aws:iam::123456789012:user/ci is not authorized to perform: ecr:GetAuthorizationToken'
  near_misses:
    - Access denied for user 'root'@'localhost'
    - User 17 is not authorized to perform this action
  keywords: [iam permission missing, s3 access denied]
  root_causes:
    - No policy allows the action, another policy denies it, or you act as another identity
  fixes:
    - step: See who you are
      command: aws sts get-caller-identity
    - step: Ask the account's owner to allow that action on that resource

- id: starter-aws-region
  title: No AWS region is set
  category: cloud
  severity: low
  pattern:
    - 'You must specify a region|NoRegionError|(^|(?-i:Error): )Region is missing$|Missing region in config|MissingRegion'
  symptoms:
    - 'botocore.exceptions.NoRegionError: You must specify a region.'
    - 'Error: Region is missing'
  near_misses:
    - Unable to locate credentials
  keywords: [aws region not configured]
  root_causes:
    - Neither the profile nor the environment names a region
  fixes:
    - step: Set both variables, since the SDKs differ
      command: export AWS_REGION=<region> AWS_DEFAULT_REGION=<region>

- id: starter-gcp-credentials
  title: No valid Google Cloud credentials
  category: cloud
  severity: medium
  pattern:
    - 'DefaultCredentialsError|Could not (load the|find) default credentials|default credentials were not found'
    - 'Reauthentication (is needed\. Please run|failed\. (cannot prompt|Please run))|(gcloud|google).{0,200}Reauthentication|do not currently have an active account selected'
  symptoms:
    - 'google.auth.exceptions.DefaultCredentialsError: Your default credentials were not found.'
    - 'Error: Could not load the default credentials.'
    - 'google: could not find default credentials'
  near_misses:
    - Could not load credentials from any providers
  keywords: [gcloud login needed, google application default credentials]
  root_causes:
    - Libraries use application default credentials, which gcloud auth login does not set
  fixes:
    - step: Create them
      command: gcloud auth application-default login

- id: starter-azure-credentials
  title: No valid Azure credentials
  category: cloud
  severity: medium
  pattern:
    - 'DefaultAzureCredential failed to retrieve a token|run .az login. to set ?up|AADSTS(700082|70043|7000222)'
  symptoms:
    - 'azure.core.exceptions.ClientAuthenticationError: DefaultAzureCredential failed to retrieve a token from the included credentials.'
    - "ERROR: Please run 'az login' to setup account."
  near_misses:
    - Your default credentials were not found.
  keywords: [azure login expired, az login needed]
  root_causes:
    - You are not logged in, or the token or client secret expired
  fixes:
    - step: See which account is active
      command: az account show
    - step: Log in again
      command: az login

- id: starter-terraform-state-lock
  title: The Terraform state is locked
  category: terraform
  severity: medium
  pattern:
    - 'Error (acquiring the state lock|locking state)'
  symptoms:
    - 'Error: Error acquiring the state lock'
    - 'Error locking state: Error acquiring the state lock: ConditionalCheckFailedException: The conditional request failed'
  near_misses:
    - 'Error: Inconsistent dependency lock file'
  keywords: [terraform lock stuck, tfstate locked]
  values:
    - '\bID: +(?P<lock_id>[\w-]+)'
  root_causes:
    - Another run holds the lock, or one was interrupted
  fixes:
    - step: Read Who and Created in the lock info, and check whether that run is still going. If it is not, the lock must be released by force
    - step: Only if it is not, release the lock; two writers can corrupt the state
      command: terraform force-unlock <lock_id>
      destructive: true

- id: starter-terraform-init
  title: Terraform needs init
  category: terraform
  severity: low
  pattern:
    - 'Backend initialization required|Error: Backend configuration (block has )?changed|Inconsistent dependency lock file'
    - 'Required plugins are not installed|Error: Module not installed|(please )?run:? "(terraform|tofu) init"'
  symptoms:
    - 'Error: Backend initialization required, please run "terraform init"'
    - 'Error: Inconsistent dependency lock file'
    - 'Error: Module not installed'
  near_misses:
    - 'Error: Error acquiring the state lock'
  keywords: [terraform not initialised, terraform provider missing]
  values:
    - '(?P<upgrade>init -upgrade)'
  root_causes:
    - The checkout is new, or a provider, module or backend changed
  fixes:
    - step: Initialise it
      when: '!upgrade'
      command: terraform init
    - step: The configuration has outgrown the locked providers. Let Terraform choose again, and commit the lock file
      when: upgrade
      command: terraform init -upgrade
    - step: If the backend changed, choose -migrate-state to copy the state, or -reconfigure to use what is there

- id: starter-terraform-exists
  title: The resource exists outside Terraform's state
  category: terraform
  severity: medium
  several: true
  pattern:
    - 'needs to be imported into the State|Error: (error )?creating [\w ]+(\(.{1,300}(AlreadyExists|AlreadyOwnedByYou)|: googleapi: Error 409)'
  symptoms:
    - 'Error: creating IAM Role (api): EntityAlreadyExists: Role with name api already exists.'
    - A resource with the ID "/subscriptions/1/resourceGroups/shop" already exists - to be managed via Terraform this resource needs to be imported into the State.
  near_misses:
    - 'ERROR:  relation "users" already exists'
    - 'Error creating user: the email already exists'
  keywords: [terraform resource already exists, import into terraform state]
  values:
    - 'with (?P<address>[\w.\[\]"-]+),'
  root_causes:
    - It was made by hand or under another state, or the workspace is the wrong one
  fixes:
    - step: Check the workspace and its state
      command: terraform workspace show; terraform state list
    - step: If no other state owns it, adopt it and read the next plan
      command: terraform import <address> <id>

- id: starter-terraform-variable
  title: A Terraform variable has no value
  category: terraform
  severity: low
  pattern:
    - 'No value for required variable'
  symptoms:
    - 'Error: No value for required variable'
  near_misses:
    - 'Error: Module not installed'
  keywords: [terraform required variable missing]
  values:
    - 'variable "(?P<name>\w+)"'
  root_causes:
    - It has no default, and no .tfvars file or variable of the environment sets it
  fixes:
    - step: Pass the right file with -var-file, or set it
      command: export TF_VAR_<name>=<value>

- id: starter-terraform-version
  title: The configuration needs another Terraform
  category: terraform
  severity: low
  pattern:
    - 'Unsupported (Terraform|OpenTofu) Core version'
  symptoms:
    - 'Error: Unsupported Terraform Core version'
  near_misses:
    - 'Error: Inconsistent dependency lock file'
  keywords: [terraform required_version]
  root_causes:
    - required_version excludes the installed version
  fixes:
    - step: Compare the two, and install a version that fits
      command: terraform version; grep -rn --include='*.tf' required_version .
