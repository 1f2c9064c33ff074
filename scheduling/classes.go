package scheduling

// Class returns the class with an index.
func (q *Queue[T]) Class(index int) Class { return q.lines[index].class }

// Classes returns how many classes the queue has.
func (q *Queue[T]) Classes() int { return len(q.lines) }

// AddClass gives the queue one more class, and returns its index.
func (q *Queue[T]) AddClass(class Class) (int, error) {
	if err := class.validate(); err != nil {
		return 0, err
	}
	q.lines = append(q.lines, newLine(class))
	q.ranking.heads = append(q.ranking.heads, head{level: q.config.Weights.Level(class)})
	q.ranking.rebuild()
	return len(q.lines) - 1, nil
}

// SetClass changes a class, for its waiting requests too. Its counts go on.
func (q *Queue[T]) SetClass(index int, class Class) error {
	if err := class.validate(); err != nil {
		return err
	}
	q.lines[index].class = class
	q.ranking.heads[index].level = q.config.Weights.Level(class)
	q.ranking.rebuild()
	return nil
}

// ResetCounts forgets the requests that have left. Those waiting stay, and count as arrived.
func (q *Queue[T]) ResetCounts() {
	for class := range q.lines {
		l := &q.lines[class]
		l.counts, l.waits = Counts{Arrived: l.length}, newWaits()
	}
}
