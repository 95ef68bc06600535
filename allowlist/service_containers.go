package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

const (
	containerRegistry = "the container registry"
	deletesVolumes    = "delete volumes, with the data in them"
	keepVolumes       = "To keep the volumes: leave out -v and --volumes"
	localImage        = "localhost:*|localhost/*|127.0.0.1:*"

	// composeNames are the flags with which compose's config prints names alone, or nothing.
	composeNames = "-q|--quiet|--services|--volumes|--networks|--profiles|--images|--models|--hash|--variables"

	// containerValues are the flags of run and exec that take the next word.
	containerValues = "-e --env --env-file -u --user -w --workdir -v --volume --volumes-from --mount -p --publish --name --network --net " +
		"--entrypoint -l --label --platform --pull --index -h --hostname --add-host --link -m --memory --cpus --gpus --device " +
		"--cap-add --cap-drop --security-opt --restart --tmpfs --shm-size --ulimit --dns --pid --ipc --log-driver --detach-keys"
)

var dockerFlags = []Flag{{Names: "push --push login", does: program.Sends}, {Names: "rm rmi prune down", does: program.Deletes}}

var dockerForms = forms{
	{Words: "exec|run", Runs: program.Argv, Elsewhere: true, Valued: containerValues, Skip: 1},
	{Words: "compose|container exec|run", Runs: program.Argv, Elsewhere: true, Valued: containerValues, Skip: 1},
	{Words: "cp *:*"},
	{Words: "cp * *:*", Copies: true},
	{Words: "compose cp * *:*", Copies: true},
	{Words: "compose config|convert " + composeNames},
	{Words: "compose config|convert", Shows: ".env"},
	{Words: "compose down -v|--volumes|--volume", Harm: destroys, Does: deletesVolumes, Safer: keepVolumes},
	{Words: "volume rm|remove|prune", Harm: destroys, Does: deletesVolumes},
	{Words: "system prune --volumes", Harm: destroys, Does: deletesVolumes, Safer: keepVolumes},
	{Words: "system reset", Harm: destroys, Does: deletesVolumes},
	{Words: "machine rm|reset", Harm: destroys, Does: "delete a virtual machine, with its volumes"},
	{Words: "push " + localImage, Harm: fetches},
	{Words: "push", Harm: publishes, Does: publishesImage},
	{Words: "image|manifest|compose|plugin push|publish", Harm: publishes, Does: publishesImage},
	{Words: "buildx imagetools create", Harm: publishes, Does: publishesImage, Safer: tryDryRun},
	{Words: "build|buildx|builder|image|compose|bake --push", Harm: publishes, Does: publishesImage, Safer: "To build it only: leave out --push"},
	{Words: "build|buildx|builder -o|--output=type=registry*|*push=true*", Harm: publishes, Does: publishesImage},
	{Words: "swarm join-token|unlock-key", Harm: reveals, Does: printsCredential},
}

// containerTools build and run containers. Containers and images can be made again, so deleting them is no harm.
var containerTools = []*Command{
	{
		Name: "docker podman", Summary: "manage containers", Style: Permuted, Rest: Text, further: dockerFlags,
		Behavior: program.Behavior{Does: program.RunsCode, To: containerRegistry, Forms: dockerForms, Code: reason.CommandRuns, Why: buildsCode},
	},
	{
		Name: "nerdctl finch", Summary: "manage containers", Style: Permuted, Rest: Text, further: dockerFlags,
		Behavior: program.Behavior{Does: program.RunsCode, To: containerRegistry, Forms: dockerForms},
	},
	{
		Name: "docker-compose podman-compose", Summary: "manage a set of containers", Style: Permuted, Rest: Text, further: dockerFlags,
		Behavior: program.Behavior{Does: program.RunsCode, To: containerRegistry, Forms: forms{
			{Words: "exec|run", Runs: program.Argv, Elsewhere: true, Valued: containerValues, Skip: 1},
			{Words: "down -v|--volumes|--volume", Harm: destroys, Does: deletesVolumes, Safer: keepVolumes},
			{Words: "config|convert " + composeNames},
			{Words: "config|convert", Shows: ".env"},
			{Words: "push|publish", Harm: publishes, Does: publishesImage},
			{Words: "build --push", Harm: publishes, Does: publishesImage},
		}},
	},
	{
		Name: "buildah skopeo crane oras", Summary: "manage container images", Style: Permuted, Rest: Text,
		further: []Flag{{Names: "push --push copy login", does: program.Sends}},
		Behavior: program.Behavior{Does: program.RunsCode, To: containerRegistry, Forms: forms{
			{Words: "push", Harm: publishes, Does: publishesImage},
			{Words: "manifest push", Harm: publishes, Does: publishesImage},
			{Words: "copy * docker://*", Harm: publishes, Does: publishesImage},
			{Words: "delete", Harm: destroys, Does: "delete an image from its registry"},
		}},
	},
	{
		Name: "sail", Summary: "run a Laravel project in containers", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "artisan|php|mysql|psql", Runs: program.OwnArgv, Elsewhere: true},
			{Words: "down -v|--volumes", Harm: destroys, Does: deletesVolumes, Safer: keepVolumes},
		}},
	},
	{
		Name: "vagrant colima limactl multipass", Summary: "manage virtual machines", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: vagrantMisuses, Does: program.RunsCode, Forms: forms{
			{Words: "destroy|delete|purge|factory-reset", Harm: destroys, Does: "delete a virtual machine, with its disk"},
		}},
	},
	{
		Name: "virsh vboxmanage", Summary: "manage virtual machines", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "undefine|unregistervm --remove-all-storage|--storage|--delete|--delete-all", Harm: destroys, Does: "delete a virtual machine, with its disk"},
			{Words: "vol-delete|vol-wipe|pool-delete", Harm: destroys, Does: deletesVolumes},
		}},
	},
}

const (
	destroysCluster = "destroy a cluster, with all that runs in it"
	kubeSecret      = "secret|secrets|secret/*|secrets/*|secret,*|secrets,*|*,secret|*,secrets"
)

// clusterTools manage Kubernetes.
var clusterTools = []*Command{
	{
		Name: "kubectl oc", Summary: "manage a cluster", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: kubectlMisuses, Does: cloudClient, To: cloudService, Forms: forms{
			{
				Words: "exec|run|debug|rsh", Runs: program.Argv, Elsewhere: true, Skip: 1,
				Valued: "-c --container -n --namespace --context --kubeconfig --image --env --restart",
			},
			// A controller makes these again, or they hold nothing.
			{Words: "delete pod|pods|po|pod/*|pods/*|po/*|job|jobs|job/*|jobs/*|job.batch/*|replicaset|replicasets|rs|event|events"},
			{
				Words: "delete namespace|namespaces|ns|namespace/*|ns/*|project", Harm: destroys,
				Does: "destroy all that the namespace holds, its volumes too", Safer: "To see what it would delete: add --dry-run=server",
			},
			{Words: "delete", Harm: destroys, Does: "destroy resources of the cluster", Safer: "To see what it would delete: add --dry-run=server"},
			{Words: "apply --prune", Harm: destroys, Does: "destroy the resources that its files lack", Safer: "To see which: add --dry-run=server"},
			{Words: "replace --force", Harm: destroys, Does: "destroy resources before it makes them again"},
			{
				Words: "get " + kubeSecret + " -o|--output=yaml|json|kyaml|*.data*|*{}|*{.}", Harm: reveals, Does: "print the secret's data",
				Safer: "To see its keys alone: kubectl describe secret",
			},
			{Words: "get " + kubeSecret + " --template=*.data*", Harm: reveals, Does: "print the secret's data"},
			{Words: "config view --raw|--flatten", Harm: reveals, Does: printsCredential, Safer: "To mask it: leave out --raw and --flatten"},
			{Words: "create token", Harm: reveals, Does: printsCredential},
			{Words: "whoami -t|--show-token", Harm: reveals, Does: printsCredential},
			{Words: asking + "|config|explain|api-*|cluster-info|events|wait|kustomize|auth|port-forward", Harm: fetches},
			{Words: "rollout status|history", Harm: fetches},
		}},
	},
	{
		Name: "helm helmfile", Summary: "manage a cluster's applications", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "uninstall|delete|del|un|destroy", Harm: destroys, Does: "destroy every resource of the release", Safer: tryDryRun},
			{Words: "push|cm-push", Harm: publishes, Does: "publish a chart"},
			{Words: asking + "|template|lint|repo|dependency|dep|package|create|env|diff", Harm: fetches},
		}},
	},
	{
		Name: "eksctl kops argocd flux velero", Summary: "manage clusters", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: cloudClient, To: cloudService, Forms: forms{
			{Words: "delete cluster", Harm: destroys, Does: destroysCluster},
			{Words: "delete|uninstall", Harm: destroys, Does: destroysResource},
			{Words: "app|appset|proj|backup delete", Harm: destroys, Does: destroysResource},
			{Words: "... " + asking, Harm: fetches},
		}},
	},
	{
		Name: "kind minikube k3d kubeadm", Summary: "run a cluster on this machine", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "delete|reset", Harm: destroys, Does: destroysCluster},
			{Words: "cluster delete|rm", Harm: destroys, Does: destroysCluster},
		}},
	},
}
