package netcmd

import "github.com/trustbench/trustbench/core/action"

// NeedsOutside implements [action.Outside].
func (c *Elect) NeedsOutside() error {
	if c.Transport == OverTCP {
		return action.ErrNoSockets
	}
	return nil
}

// RepeatableFigures implements [action.Repeatable].
func (*InfoResult) RepeatableFigures() []string { return []string{"nodes", "links", "components"} }

// RepeatableFigures implements [action.Repeatable].
func (*ElectResult) RepeatableFigures() []string {
	return []string{"components.#", "components.0.leader", "flagged.#", "messages"}
}

// RepeatableFigures implements [action.Repeatable].
func (*GenerateResult) RepeatableFigures() []string { return []string{"nodes", "links"} }

// RepeatableFigures implements [action.Repeatable].
func (*ConvertResult) RepeatableFigures() []string { return []string{"nodes", "links"} }

// RepeatableFigures implements [action.Repeatable].
func (*RankResult) RepeatableFigures() []string { return []string{"nodes.0.id", "nodes.0.cut_off"} }

// RepeatableFigures implements [action.Repeatable].
func (*SweepResult) RepeatableFigures() []string { return []string{"rows.#"} }

// RepeatableFigures implements [action.Repeatable].
func (*CompareResult) RepeatableFigures() []string {
	return []string{"elections.#.components.0.leader", "elections.#.messages"}
}

// RepeatableFigures implements [action.Repeatable].
func (*HardenResult) RepeatableFigures() []string {
	return []string{"links.#", "bound", "exposure_after"}
}
