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
	q.ranking.heads = append(q.ranking.heads, head{})
	q.seniority.listed = append(q.seniority.listed, false)
	q.relevel()
	return len(q.lines) - 1, nil
}

// SetClass changes a class, for its waiting requests too. Its counts go on.
func (q *Queue[T]) SetClass(index int, class Class) error {
	if err := class.validate(); err != nil {
		return err
	}
	q.lines[index].class = class
	q.relevel()
	return nil
}

// ForgetClass clears the counts of a class, so that [Queue.SetClass] can give its
// index to another. It reports false, and does nothing, while a request of it waits.
func (q *Queue[T]) ForgetClass(index int) bool {
	l := &q.lines[index]
	if l.length > 0 {
		return false
	}
	*l = newLine(l.class)
	return true
}

// ResetCounts forgets the requests that have left. Those waiting stay, and count as arrived.
func (q *Queue[T]) ResetCounts() {
	for class := range q.lines {
		l := &q.lines[class]
		l.counts, l.waits = Counts{Arrived: l.length}, NewWaitHistogram()
	}
}

// Counts returns what has become of a class's requests.
func (q *Queue[T]) Counts(class int) Counts {
	counts := q.lines[class].counts
	counts.Left = q.lines[class].length
	return counts
}

// Waits returns how long a class's served requests had waited.
func (q *Queue[T]) Waits(class int) Waits { return q.lines[class].waits.Summary() }

// Overall returns the counts and waits of all classes together.
func (q *Queue[T]) Overall() (Counts, Waits) {
	var sum Counts
	merged := NewWaitHistogram()
	for class := range q.lines {
		sum = sum.Plus(q.Counts(class))
		merged.Merge(q.lines[class].waits)
	}
	return sum, merged.Summary()
}
