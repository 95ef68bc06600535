package desk

import "github.com/rocheck/rocheck/internal/desk/rules"

// A Rulebook is the rules as the page shows them.
type Rulebook struct {
	File    rules.File `json:"file"`
	List    []Rule     `json:"list"`
	Problem string     `json:"problem,omitempty"` // why the file cannot be loaded
}

// A Rule is one of the user's rules, with its ID.
type Rule struct {
	ID string `json:"id"`
	rules.Rule
	Idle string `json:"idle,omitempty"` // why it has no effect
}

// Rules reads the rules.
func (d *Desk) Rules() Rulebook {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.rulebook()
}

// rulebook is Rules for a caller that holds the lock.
func (d *Desk) rulebook() Rulebook {
	book := Rulebook{File: d.config.Rules, List: []Rule{}}
	loaded, err := book.File.Load()
	if err != nil {
		book.Problem = err.Error()
	}
	for _, rule := range loaded {
		book.List = append(book.List, Rule{rule.ID(), rule, d.whyIdle(rule, loaded)})
	}
	return book
}

func (d *Desk) whyIdle(rule rules.Rule, all []rules.Rule) string {
	switch {
	case rule.Then != rules.Allow:
	case rule.Tool != "" && d.config.MayBePlugin != nil && !d.config.MayBePlugin(rule.Tool):
		return "only a plugin's tool can be allowed by its name"
	case rule.Overruled(all):
		return "an ask-first rule covers the same calls"
	case rule.When != "" && !d.reviewer.On:
		return "no reviewer is on to match it"
	}
	return ""
}

// AddRule adds a rule to the file.
func (d *Desk) AddRule(rule rules.Rule) error {
	defer d.change()()
	defer d.reconsider()
	return d.config.Rules.Add(rule)
}

// ReplaceRule changes the rule with an ID, which then has another.
func (d *Desk) ReplaceRule(id string, rule rules.Rule) error {
	defer d.change()()
	defer d.reconsider()
	return d.config.Rules.Replace(id, rule)
}

// RemoveRule removes the rule with an ID.
func (d *Desk) RemoveRule(id string) error {
	defer d.change()()
	defer d.reconsider()
	return d.config.Rules.Remove(id)
}
