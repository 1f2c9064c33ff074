package network

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
)

// headlines steps through the election on show, and returns what the headline said.
func (s *user) headlines() (said []string, worst view.Verdict) {
	s.elect.Transport.Timeline.SetValue(0)
	for ; !s.model.playback.done(); s.elect.player.step() {
		said, worst = append(said, s.sentence()), max(worst, s.elect.Headline.Shown().Verdict)
	}
	return slices.Compact(said), worst
}

func TestTheHeadlineTellsWhatIsHappening(t *testing.T) {
	s := newUser(t)
	for _, c := range []struct {
		flags string
		worst view.Verdict
		says  []string // in this order
	}{
		{"", view.None, []string{"greet", "works out", "endorse", "nodes back a2", "a2 won the vote", "every node"}},
		{"--rules paper --attack r1=alter", view.Bad, []string{"r1 rewrites", "20 of 20 honest nodes back it"}},
		{"--attack r1=phantom", view.None, []string{"the checks have refused"}},
		{"--attack r1=censor", view.None, []string{"calls for the records"}},
		{"--attack r1=hold-back", view.None, []string{"does not answer. Skipping"}},
		{"--attack a2=hand-over-twice", view.None, []string{"a2 has handed over to both"}},
		{"--kill r1@900000", view.None, []string{"is over until the next disturbance", "greet"}},
	} {
		s.show("net elect sample:rooms " + c.flags)
		all, worst := s.headlines()
		rest := all
		for _, words := range c.says {
			i := slices.IndexFunc(rest, func(said string) bool { return strings.Contains(said, words) })
			if i < 0 || worst != c.worst {
				t.Fatalf("with %q the verdict is %q, and %q is not in\n%s",
					c.flags, worst, words, strings.Join(all, "\n"))
			}
			rest = rest[i:]
		}
	}
}

func TestAStepCrossesASilenceEitherWay(t *testing.T) {
	s := newUser(t)
	s.show("net elect sample:rooms --kill r1@900000")
	line := s.model.playback.Timeline()
	s.elect.Transport.Timeline.SetValue(line.Position(900_000))
	s.press(s.elect.Transport.Back)
	before := s.model.now()
	s.press(s.elect.Transport.Step)
	if before > 500 || s.model.now() != 900_000 || s.elect.Transport.Timeline.Max > 1000 {
		t.Errorf("back led to tick %d, and on to %d, on a timeline of %v",
			before, s.model.now(), s.elect.Transport.Timeline.Max)
	}
}

func TestPositionAndItsTwoPartsFollowEachOther(t *testing.T) {
	s := newUser(t)
	field := s.settings.form.Field
	field("Position").Type("0")
	field("Position").Type("0.8")
	field("Max hops").Type("9")
	s.press(s.Front().Primary)
	s.ran("net elect sample:rooms --weights centrality=0.78,clustering=0.02 --max-hops 9")
	if field("Clustering").Type("0.22"); field("Position").Entry.Text != "1" {
		t.Errorf("0.78 and 0.22 make %s", field("Position").Entry.Text)
	}
	field("Position").Type("0.5")

	s.Tab = New(s.d.Desk)
	t.Cleanup(s.Close)
	want := election.Weights{Trust: 0.4, Resources: 0.2, Centrality: 0.39, Clustering: 0.11}
	if s.settings.weights != want || s.settings.position != 0.5 {
		t.Errorf("the next tab starts with %v, and a position of %v", s.settings.weights, s.settings.position)
	}
}

func TestTheInspectorSaysWhomANodeBacksAndWhoToldIt(t *testing.T) {
	s := newUser(t)
	s.show("net elect " + writeFile(t, t.TempDir()+"/path.csv", "source,target\np,q\nq,r\nr,s\ns,t\n"))
	s.Editor.Select(int32(s.index("p")))
	f := s.node.facts
	if f.backs.value.Text != "r" || !strings.HasPrefix(f.heard.value.Text, "q, at tick ") ||
		f.hops.value.Text != "2.50 (best 1.50)" {
		t.Errorf("it backs %q, heard from %q, with mean hops of %q",
			f.backs.value.Text, f.heard.value.Text, f.hops.value.Text)
	}
}

func TestSpacePausesAfterAClickOnRun(t *testing.T) {
	s := newUser(t)
	window := s.d.Window.Canvas()
	window.Unfocus()
	s.press(s.elect.Primary)
	if window.Focused() == nil {
		t.Fatal("nothing takes the keys")
	}
	was := s.elect.player.playing
	window.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeySpace})
	if s.elect.player.playing == was {
		t.Error("Space did nothing")
	}
}
