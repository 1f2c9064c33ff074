package dnacmd

// RepeatableFigures implements [action.Repeatable].
func (*Recorded) RepeatableFigures() []string {
	return []string{"recorded.#", "recorded.0.cversion", "unchanged", "problems.#", "problems.#.kind"}
}

// RepeatableFigures implements [action.Repeatable].
func (*Verified) RepeatableFigures() []string {
	return []string{"ok", "intact", "problems.#", "problems.#.kind"}
}

// RepeatableFigures implements [action.Repeatable].
func (*History) RepeatableFigures() []string { return []string{"versions.#"} }

// RepeatableFigures implements [action.Repeatable].
func (*Kinship) RepeatableFigures() []string { return []string{"relation"} }

// RepeatableFigures implements [action.Repeatable].
func (*Explained) RepeatableFigures() []string { return []string{"scheme"} }

// RepeatableFigures implements [action.Repeatable].
func (*Extracted) RepeatableFigures() []string { return []string{"cversion"} }

// RepeatableFigures implements [action.Repeatable].
func (*Audited) RepeatableFigures() []string { return []string{"score", "problems.#"} }

// RepeatableFigures implements [action.Repeatable].
func (*Attached) RepeatableFigures() []string { return []string{"files", "matched"} }

// RepeatableFigures implements [action.Repeatable].
func (*Exported) RepeatableFigures() []string { return []string{"files", "versions"} }

// RepeatableFigures implements [action.Repeatable].
func (*Imported) RepeatableFigures() []string { return []string{"ok", "problems.#"} }

// RepeatableFigures implements [action.Repeatable].
func (*Forged) RepeatableFigures() []string { return []string{"paper.ok", "signed.ok"} }

// RepeatableFigures implements [action.Repeatable].
func (*Replicas) RepeatableFigures() []string { return []string{"copies.#"} }

// RepeatableFigures implements [action.Repeatable].
func (*Repaired) RepeatableFigures() []string { return []string{"repaired.#", "problems.#"} }

// RepeatableFigures implements [action.Repeatable].
func (*Standing) RepeatableFigures() []string { return []string{"problems.#", "problems.#.kind"} }
