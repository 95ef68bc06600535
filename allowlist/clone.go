package allowlist

import "slices"

// clone returns a copy that shares nothing changeable with c, so that no caller can alter the table.
func (c *Command) clone() *Command {
	if c == nil {
		return nil
	}
	return c.cloneSharing(map[*Options]*Options{})
}

// cloneSharing copies each group of shared options once, however many subcommands have it.
func (c *Command) cloneSharing(copies map[*Options]*Options) *Command {
	clone := *c
	clone.Flags, clone.Forbidden, clone.Operands = slices.Clone(c.Flags), slices.Clone(c.Forbidden), slices.Clone(c.Operands)
	clone.Env, clone.Helpers = slices.Clone(c.Env), slices.Clone(c.Helpers)
	clone.Shared, clone.Subcommands = slices.Clone(c.Shared), slices.Clone(c.Subcommands)
	for i, shared := range c.Shared {
		if copies[shared] == nil {
			copies[shared] = &Options{Flags: slices.Clone(shared.Flags), Forbidden: slices.Clone(shared.Forbidden)}
		}
		clone.Shared[i] = copies[shared]
	}
	for i, sub := range c.Subcommands {
		clone.Subcommands[i] = sub.cloneSharing(copies)
	}
	return &clone
}
