package doctor

import "github.com/rocheck/rocheck/internal/host/install"

// reportBar tells of a hook that is never run. That is not a problem beside a managed one, which does its work.
func (d *Doctor) reportBar(agent *install.Target, hook install.Hook, bar install.Bar, hasManaged bool) {
	status, fix := Problem, "remove that setting"
	switch {
	case bar.Key == install.ManagedOnly && hasManaged:
		status, fix = Note, ""
	case bar.Key == install.ManagedOnly:
		fix = "have your administrator run rocheck install --managed --host " + agent.Name
	case bar.Key == install.HidingHooks:
		fix = "run rocheck uninstall --host " + agent.Name + ", then " + d.installLine(agent, hook)
	case bar.Managed:
		fix = "have your administrator remove that setting"
	}
	d.report(status, "hook", agent.Title+": the hook in "+hook.File+" is never run, since "+bar.File+" has "+bar.Key, fix)
}
