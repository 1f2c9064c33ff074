package sim

import "slices"

// Coming returns the next n calls that will arrive, or as many as there are. Looking
// ahead changes nothing that happens, until [Simulator.SetRates] draws them anew.
func (s *Simulator) Coming(n int) []Arrival {
	coming := append(make([]Arrival, 0, n), s.next)
	coming = append(coming, s.ahead...)
	for len(coming) < n && coming[len(coming)-1].At != Forever {
		arrival, ok := s.source.Next()
		if !ok {
			arrival.At = Forever
		}
		s.ahead, coming = append(s.ahead, arrival), append(coming, arrival)
	}
	return slices.DeleteFunc(coming[:min(n, len(coming))], func(a Arrival) bool { return a.At == Forever })
}
