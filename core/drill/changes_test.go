package drill

import (
	"net/http"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAChangeLeavesTheRestOfAURLAsItWas(t *testing.T) {
	for url, want := range map[string][2]string{
		"http://a/g%2Fp":       {"http://a/g%2Fp?trustbench-drill=1", "http://a/g%2Fp/"},
		"http://a/b?":          {"http://a/b?trustbench-drill=1", "http://a/b/?"},
		"http://a/b?c=/;%zz#d": {"http://a/b?c=/;%zz&trustbench-drill=1", "http://a/b/?c=/;%zz"},
		"http://a/b/?c":        {"http://a/b/?c&trustbench-drill=1", ""},
		"http://a?c=/d":        {"http://a?c=/d&trustbench-drill=1", ""},
	} {
		r := &request{URL: url}
		got := [2]string{queryChange().of(r).URL}
		if c := pathChange(r); c.obstacle == "" {
			got[1] = c.of(r).URL
		}
		if got != want {
			t.Errorf("%s became %q, want %q", url, got, want)
		}
	}
}

func TestAnotherIDHasTheSameForm(t *testing.T) {
	forms := []string{`[0-9]{1,9}`, `[0-9a-f]{8}-[0-9a-f]{4}`, `[0-9A-F]{32}`, `msg_[a-zA-Z0-9]{8}`, `"[a-z]+"`}
	rapid.Check(t, func(t *rapid.T) {
		form := rapid.SampledFrom(forms).Draw(t, "form")
		id := rapid.StringMatching(form).Draw(t, "id")
		if next := nextValue(id); next == id || !regexp.MustCompile("^"+form+"$").MatchString(next) {
			t.Fatalf("%s became %s", id, next)
		}
	})
}

func TestEachHeaderIsChangedAloneButNoneThatFrames(t *testing.T) {
	r := &request{
		Header: http.Header{"Content-Type": {"text/plain"}, "Connection": {"close"}, "A": {"", "x"}, "B": {"9"}},
	}
	var got []string
	for _, c := range headerChanges(r) {
		changed := c.of(r).Header
		got = append(got, changed["A"][0]+","+changed["A"][1]+","+changed.Get("B"))
	}
	if want := []string{"0,x,9", "7919,x,9", ",x,0", ",x,97919"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
