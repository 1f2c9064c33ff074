package harden

// sets is a union-find structure over the numbers from 0.
type sets []int32

func newSets(count int) sets {
	s := make(sets, count)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// find returns the number that stands for the set of i.
func (s sets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// unite puts the set of i into that of j, and reports whether they were two.
func (s sets) unite(i, j int32) bool {
	i, j = s.find(i), s.find(j)
	s[i] = j
	return i != j
}
