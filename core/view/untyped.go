package view

// Untyped is [NewTable] for rows that are still strings.
func Untyped[T any](title string, columns []Column, items []T, row func(T) []string) Table {
	return Table{Title: title, Columns: columns, Len: len(items), Row: UntypedRows(func(i int) []string { return row(items[i]) })}
}

// UntypedRows adapts rows that are still strings.
func UntypedRows(row func(int) []string) func(int) []Cell {
	return func(i int) (cells []Cell) {
		for _, text := range row(i) {
			cells = append(cells, Text(text))
		}
		return cells
	}
}

// UntypedFact is a [Fact] that is still a string.
type UntypedFact struct{ Name, Value string }

// UntypedFacts is [Facts] for those.
func UntypedFacts(title string, facts ...UntypedFact) Table {
	return Untyped(title, []Column{{}, {}}, facts, func(f UntypedFact) []string { return []string{f.Name, f.Value} })
}
