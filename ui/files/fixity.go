package files

import (
	"context"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A fixityView tells of the selected object what the signed checks say, and offers its repair.
type fixityView struct {
	x              *explorer
	intact, copies *widget.Label
	facts          *fyne.Container
	repair         *widgets.Button
	checks         *widgets.Table
	panel          frame.Panel

	shown   *object
	loading desk.Latest
}

// A fixity is what is known of one object.
type fixity struct {
	checks    []dnacmd.Check // newest first
	intact    time.Time
	good      []string // the names of the copies that had it intact at their last check
	copies    int
	isOneFile bool
	mendable  bool // it has a problem that a good copy would mend
}

func newFixityView(x *explorer) *fixityView {
	v := &fixityView{x: x, checks: widgets.NewTable()}
	var intactRow, copiesRow fyne.CanvasObject
	intactRow, v.intact = frame.Fact("Last found intact", "")
	copiesRow, v.copies = frame.Fact("Good copies", "")
	v.facts, v.panel = tight(intactRow, copiesRow), frame.Panel{Name: "Checks", Content: v.checks}
	v.repair = x.runner.button("Repair", "Put the signed bytes back. The damaged ones are kept in the workspace.",
		func() { run(x.runner, &dnacmd.Repair{Paths: v.pathsToRepair()}) })
	v.show(fixity{})
	return v
}

// follow looks the selected object up in the background, and then calls shown.
func (v *fixityView) follow(shown func()) {
	o := v.x.model.selected
	if o == v.shown {
		return
	}
	v.shown = o
	v.repair.Hide()
	current := v.loading.Begin()
	if o == nil || o.version == nil {
		v.show(fixity{})
		return
	}
	var found fixity
	v.loading.Job = v.x.desk.Work("Reading the ledger", func(ctx context.Context, env *action.Env) error {
		found = fixityOf(ctx, env, o)
		return nil
	}, func(error) {
		if current() {
			v.show(found)
			shown()
		}
	})
}

// fixityOf gives what it can, since the listing tells what is wrong with the ledger.
func fixityOf(ctx context.Context, env *action.Env, o *object) (f fixity) {
	log, err := (&dnacmd.Log{Path: o.path}).Run(ctx, env)
	if err != nil {
		return f
	}
	f.checks = log.Checks
	slices.Reverse(f.checks)
	f.mendable = o.state.isHeld() || o.first(isLostOrCorrupt) != nil
	if o.isFolder() && !f.mendable {
		return f
	}
	standing, err := (&dnacmd.Status{Path: o.path}).Run(ctx, env)
	if err != nil || len(standing.Folders) == 0 {
		return f
	}
	f.isOneFile, f.intact, f.copies = !o.isFolder(), standing.Folders[0].Oldest, len(standing.Copies)
	if f.intact.IsZero() { // it has failed a check since, or has only been recorded
		f.intact = o.version.Time
		for _, c := range f.checks {
			if !c.IsCopy() && len(c.Problems)+c.Recent == 0 && c.Time.After(f.intact) {
				f.intact = c.Time
			}
		}
	}
	for _, site := range standing.Copies {
		if site.Good() {
			f.good = append(f.good, site.Called)
		}
	}
	return f
}

func (v *fixityView) show(f fixity) {
	v.checks.Set(dnacmd.CheckTable("Checks", f.checks))
	widgets.SetVisible(v.facts, f.isOneFile)
	layout := "2 Jan 2006"
	if f.intact.Year() == v.x.desk.Env.Now().Year() {
		layout = "2 Jan, 15:04"
	}
	v.intact.SetText(f.intact.Local().Format(layout))
	v.copies.SetText("none known")
	if f.copies > 0 {
		v.copies.SetText(view.Figure(len(f.good)) + " of " + view.Figure(f.copies))
	}
	v.repair.SetText("Repair")
	if len(f.good) > 0 {
		v.repair.SetText("Repair from “" + widgets.Excerpt(f.good[0], 18) + "”")
	}
	widgets.SetVisible(v.repair, f.copies > 0 && f.mendable)
}

func isLostOrCorrupt(o *object) bool {
	return o.state == state(provenance.Missing) || o.state == state(provenance.Corrupt)
}

// pathsToRepair names the object and what it has lost, which comes back only if it is named.
// A suspect file within a folder is not named, since it may be an edit.
func (v *fixityView) pathsToRepair() (paths []string) {
	v.shown.walk(func(o *object) bool {
		lost := o.state == state(provenance.Missing) || o.isFolder() && o.problems > 0 && !v.x.paths.isFolder(o.path)
		if lost || o == v.shown {
			paths = append(paths, o.path)
		}
		return !lost
	})
	return paths
}

// knownDamage is what earlier checks have found damaged or lost, for the tree to show before any has run.
func knownDamage(root string, standing *dnacmd.Standing) finding {
	var damaged []dnacmd.Problem
	for _, folder := range standing.Folders {
		for _, p := range folder.Problems {
			if state(p.Kind).isHeld() || p.Kind == provenance.Missing {
				damaged = append(damaged, p)
			}
		}
	}
	f := newFinding(dnacmd.Scope{root}, unchecked, damaged)
	f.partial = true
	return f
}
