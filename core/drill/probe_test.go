package drill

import "testing"

func TestAProbeCountsRunsOnlyWhereItsNumbersAgree(t *testing.T) {
	for _, c := range []struct {
		before, raced, once string
		want                int
	}{
		{`5`, `26`, `33`, 3},
		{`[]`, `[1, 2]`, `[1, 2, 3]`, 2},
		{`{"cash": 1, "sold": {"n": 0}}`, `{"cash": 0.7, "sold": {"n": 3}}`, `{"cash": 0.6, "sold": {"n": 4}}`, 3},
		{`{"n": 0, "at": 1800000000}`, `{"n": 7, "at": 1800000002}`, `{"n": 14, "at": 1800000003}`, 1},
		{`{"n": 0, "ms": 3}`, `{"n": 1, "ms": 5}`, `{"n": 2, "ms": 6}`, 0},
		{`0`, `10`, `17`, 0},
		{`0`, `21`, `22`, 0}, // more than were sent
		{`"a"`, `"b"`, `"c"`, 0},
		{`<p>1`, `<p>2`, `<p>3`, 0},
	} {
		var states []state
		for _, body := range []string{c.before, c.raced, c.once} {
			s, err := Probe{}.stateOf(answer{body: []byte(body)})
			if err != nil {
				t.Fatal(err)
			}
			states = append(states, s)
		}
		if got := states[1].since(states[0]).runs(states[2].since(states[1])); got != c.want {
			t.Errorf("%+v: counted %d", c, got)
		}
	}
}

func TestAProbesFieldIsAPath(t *testing.T) {
	const before, after = `{"up": 1, "a": {"b": [1]}, "c": 2}`, `{"up": 2, "a": {"b": [1, 1]}, "c": 2}`
	fields := map[string]bool{"c": false, "a.b.0": false, "a.b.#": true, "{c,a}": true, "{c}": false}
	for field, changes := range fields {
		first, err1 := Probe{Field: field}.stateOf(answer{body: []byte(before)})
		second, err2 := Probe{Field: field}.stateOf(answer{body: []byte(after)})
		if err1 != nil || err2 != nil || (first.digest != second.digest) != changes {
			t.Errorf("%s: want changed to be %v; %v, %v", field, changes, err1, err2)
		}
	}
}
