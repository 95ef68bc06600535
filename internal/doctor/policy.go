package doctor

import (
	"slices"

	"github.com/rocheck/rocheck/internal/policy"
)

// checkPolicy also settles the rules that later checks judge by.
func (d *Doctor) checkPolicy() {
	var err error
	d.rules, err = policy.Load(policy.Sources{Env: d.Env, Root: d.Root, Dir: d.Dir, Files: d.PolicyFiles})
	d.halted = d.halted || err != nil
	if !d.hasOwnPolicy() {
		d.report(OK, "policy", "you have no policy of your own, and need none for reads", "")
	}
	for _, layer := range d.rules.Layers {
		d.checkLayer(layer)
		for _, warning := range layer.Warnings {
			d.report(Note, "policy", warning, "")
		}
	}
	for _, cut := range d.rules.Cuts {
		d.report(Note, "policy", cut, "")
	}
}

func (d *Doctor) hasOwnPolicy() bool {
	return slices.ContainsFunc(d.rules.Layers, func(l *policy.Layer) bool { return l.Origin == policy.User })
}

func (d *Doctor) checkLayer(layer *policy.Layer) {
	const fix = "rocheck trust"
	switch {
	case layer.Fault != nil && layer.Origin == policy.Managed:
		d.report(Problem, "policy", layer.Fault.Error(), "have your administrator correct it; until then the hook allows nothing")
	case layer.Fault != nil:
		d.report(Problem, "policy", layer.Fault.Error(), "correct the file; until then the hook allows nothing")
	case layer.Origin == policy.Managed:
		d.report(OK, "policy", layer.Path+" is valid, and is your organisation's", "")
	case layer.Origin == policy.User:
		d.report(OK, "policy", layer.Path+" is valid, and is your own", "")
	case layer.Barred: // it is among the cuts
	case layer.Origin == policy.Superproject:
		d.report(OK, "policy", layer.Path+" lies around this submodule, so only what it tightens applies", "")
	case !layer.Loosens():
		d.report(OK, "policy", layer.Path+" only tightens, and needs no trust", "")
	case layer.Trust == policy.Trusted:
		d.report(OK, "policy", layer.Path+" is trusted", "")
	case layer.Trust == policy.Lapsed:
		d.report(Problem, "policy", layer.Path+" has changed since you trusted it, so what it loosens does not apply", fix)
	default:
		d.report(Problem, "policy", layer.Path+" is not trusted, so what it loosens does not apply", fix)
	}
}
