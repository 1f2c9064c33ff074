package scheduling

import (
	"math"
	"slices"
	"testing"
)

func TestClassesChangeWhileRequestsWait(t *testing.T) {
	q := mustQueue(t, Config{Policy: Strict, Weights: DefaultWeights()}, Class{Content: 3})
	q.Push(0, 0, 0)
	for _, level := range []float64{1, 5, 2, 4} {
		class, err := q.AddClass(Class{Content: level})
		if err != nil {
			t.Fatal(err)
		}
		q.Push(0, class, 0)
	}
	if err := q.SetClass(1, Class{Session: 4.5}); err != nil {
		t.Fatal(err)
	}
	wrong := Class{Content: math.NaN()}
	if _, err := q.AddClass(wrong); err == nil || q.SetClass(0, wrong) == nil || q.Classes() != 5 {
		t.Error("a level that is no number was taken")
	}
	var order []int
	for r, ok := q.Pop(0); ok; r, ok = q.Pop(0) {
		order = append(order, r.Class)
	}
	if want := []int{2, 1, 4, 0, 3}; !slices.Equal(order, want) {
		t.Errorf("served the classes %v, want %v", order, want)
	}
}

func TestAnAbandonedRequestPassesItsTurnOn(t *testing.T) {
	q := mustQueue(t, Config{Policy: FIFO}, Class{})
	for value := range 3 {
		q.Push(0, 0, value)
	}
	q.Abandoned = func(r Request[int]) bool { return r.Value != 1 }
	first, _ := q.Pop(0)
	_, more := q.Pop(0)
	if got := q.Counts(0); first.Value != 1 || more || got != (Counts{Arrived: 3, Served: 1, Cancelled: 2}) {
		t.Errorf("served %+v, more: %v, counts %+v", first, more, got)
	}
}
