package allowlist

import "github.com/rocheck/rocheck/internal/program"

const (
	cloudClient  = program.RunsCode | program.Sends
	cloudService = "a cloud service"

	destroysStack = "destroy every resource that it manages"
	appliesUnseen = "change and destroy resources by a plan that nobody has seen"
	autoApprove   = "-auto-approve|--yes|--non-interactive|--terragrunt-non-interactive"
)

// provisioners make a cloud match a description.
var provisioners = []*Command{
	{
		Name: "terraform tofu terragrunt", Summary: "provision a cloud", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "plan|init|validate|fmt|show|version|providers|graph|get|console", Harm: fetches},
			{Words: "... destroy|destroy-all", Harm: destroys, Does: destroysStack, Safer: "To see what would go: plan -destroy"},
			{Words: "... apply -destroy", Harm: destroys, Does: destroysStack, Safer: "To see what would go: plan -destroy"},
			{Words: "... apply|apply-all " + autoApprove, Harm: destroys, Does: appliesUnseen, Safer: "To see the plan first: plan -out=FILE"},
			{Words: "state rm|push", Harm: destroys, Does: "drop the record of resources from the state"},
			{Words: "workspace delete", Harm: destroys, Does: "delete a workspace, with its state"},
			{Words: "state pull", Harm: reveals, Does: "print the state, with every credential in it"},
			{Words: "output *password*|*secret*|*token*|*private_key*", Harm: reveals, Does: printsCredential},
			{Words: "output|state|workspace", Harm: fetches},
		}},
	},
	{
		Name: "pulumi", Summary: "provision a cloud", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "--preview-only", Harm: fetches},
			{Words: "destroy|down|dn", Harm: destroys, Does: destroysStack, Safer: "To see what would go: add --preview-only"},
			{Words: "up|update -y|--yes|-f|--skip-preview", Harm: destroys, Does: appliesUnseen, Safer: "To see the plan first: pulumi preview"},
			{Words: "stack|state|env rm|remove|delete", Harm: destroys, Does: "drop the record of resources from the state"},
			{Words: "--show-secrets", Harm: reveals, Does: printsCredential},
			{Words: "... preview|output|about|" + asking, Harm: fetches},
		}},
	},
	{
		Name: "cdk aws-cdk cdktf sam serverless sls sst amplify azd eb", Summary: "deploy a stack", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "destroy|delete|remove|down|terminate", Harm: destroys, Does: destroysStack},
			{Words: "env remove", Harm: destroys, Does: destroysStack},
			{Words: "deploy|apply --auto-approve", Harm: destroys, Does: appliesUnseen},
			{Words: "synth|diff|build|validate|local|package|print|" + asking, Harm: fetches},
		}},
	},
	{
		Name: "ansible ansible-playbook ngrok stripe cloudflared", Summary: "manage a cloud service", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService},
	},
}

// cloudClients are those of the large clouds.
var cloudClients = []*Command{
	{
		Name: "aws", Summary: "manage Amazon's cloud", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: awsMisuses, Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "--generate-cli-skeleton", Harm: fetches},
			{Words: "s3 rm|rb", Harm: destroys, Does: deletesObjects, Safer: "To see what rm would delete: add --dryrun"},
			{Words: "s3 sync --delete", Harm: destroys, Does: "delete the files that the source lacks", Safer: "To see which: add --dryrun"},
			{Words: "* delete-item|delete-message|delete-message-batch|delete-tags|deregister-task-definition|deregister-targets"},
			{
				Words: "* delete-*|batch-delete-*|force-delete-*|admin-delete-*|terminate-*|purge-*|deregister-*|schedule-key-deletion|close-account",
				Harm:  destroys, Does: destroysResource,
			},
			{Words: "secretsmanager get-secret-value|batch-get-secret-value", Harm: reveals, Does: printsCredential, Safer: "To see all but its value: describe-secret"},
			{Words: "ssm get-parameter* --with-decryption", Harm: reveals, Does: printsCredential},
			{Words: "configure get *secret*|*token*", Harm: reveals, Does: printsCredential, Safer: "To mask it: aws configure list"},
			{
				Words: "* get-login-password|get-login|get-authorization-token|get-session-token|get-federation-token|assume-role*|get-role-credentials|" +
					"export-credentials|create-access-key|get-token|generate-db-auth-token|get-password-data|decrypt",
				Harm: reveals, Does: printsCredential,
			},
			{Words: "ecs execute-command", Runs: program.ShellWords, Elsewhere: true, Inline: "--command", Skip: anyOperands},
			{Words: "rds-data|redshift-data|athena", Runs: program.SQL},
			{Words: "s3 cp|sync s3://*", Harm: fetches},
			{Words: "* head-*|scan|query|tail|wait|filter-*|" + asking, Harm: fetches},
		}},
	},
	{
		Name: "gcloud", Summary: "manage Google's cloud", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "... ssh", Runs: program.ShellWords, Elsewhere: true, Inline: "--command", Skip: anyOperands},
			{Words: "auth ... print-*-token", Harm: reveals, Does: printsCredential},
			{Words: "... versions access", Harm: reveals, Does: printsCredential},
			{Words: "... get-key-string", Harm: reveals, Does: printsCredential},
			{Words: "config|components", Harm: fetches},
			{Words: "... list|describe", Harm: fetches},
			{Words: "... delete|destroy|bulk-delete|purge", Harm: destroys, Does: destroysResource},
			{Words: "... storage rm", Harm: destroys, Does: deletesObjects},
			{Words: "storage rsync --delete-unmatched-destination-objects", Harm: destroys, Does: deletesObjects, Safer: tryDryRun},
			{Words: "storage cp|rsync|cat gs://*", Harm: fetches},
			{Words: "... read|" + asking, Harm: fetches},
		}},
	},
	{
		Name: "gsutil s3cmd s5cmd azcopy", Summary: "manage stored files", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "rsync -n", Harm: fetches},
			{Words: "rm|rb|del|remove", Harm: destroys, Does: deletesObjects},
			{Words: "rsync|sync -d|--delete|--delete-removed|--delete-destination", Harm: destroys, Does: "delete the files that the source lacks"},
			{Words: "cp|rsync|sync gs://*|s3://*", Harm: fetches},
			{Words: "cat|du|stat|" + asking, Harm: fetches},
		}},
	},
	{
		Name: "bq", Summary: "query BigQuery", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "rm|truncate", Harm: destroys, Does: destroysDatabase},
			{Words: "query", Runs: program.SQL},
			{Words: "head|" + asking, Harm: fetches},
		}},
	},
	{
		Name: "az", Summary: "manage Microsoft's cloud", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "... delete|delete-batch|purge", Harm: destroys, Does: destroysResource},
			{Words: "storage remove", Harm: destroys, Does: deletesObjects},
			{Words: "deployment ... create --mode=complete", Harm: destroys, Does: "destroy the resources that the template lacks", Safer: "To see which: add --what-if"},
			{Words: "keyvault secret show", Harm: reveals, Does: printsCredential},
			{Words: "... get-access-token|show-connection-string|create-for-rbac|list-keys|list-publishing-*", Harm: reveals, Does: printsCredential},
			{Words: "... keys|credential list|show|reset", Harm: reveals, Does: printsCredential},
			{Words: "... " + asking, Harm: fetches},
		}},
	},
	{
		Name: "doctl hcloud linode-cli scw oci openstack vultr-cli civo ibmcloud", Summary: "manage a cloud service", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "... delete|rm|destroy|terminate|rebuild|bulk-delete", Harm: destroys, Does: destroysResource},
			{Words: "auth token", Harm: reveals, Does: printsCredential},
			{Words: "... " + asking, Harm: fetches},
		}},
	},
}

// anyOperands is the Skip of a form whose code is only ever a flag's value, or follows "--".
const anyOperands = 99
