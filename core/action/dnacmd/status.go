package dnacmd

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
)

// Status is dna status.
type Status struct {
	Path string `arg:"" optional:"" path:"name" help:"A tracked file or folder, or a copy. Without it, all of them."`
}

// Standing is the result of dna status.
type Standing struct {
	Folders  []SiteStatus `json:"folders"`
	Copies   []SiteStatus `json:"copies"`
	Problems []Problem    `json:"problems"` // of them all
}

// A SiteStatus is what is known of the path in one site.
type SiteStatus struct {
	Site
	Files     int        `json:"files"`
	Checked   *time.Time `json:"last_checked"` // null until a pass has taken in all of it
	Unchecked int        `json:"unchecked"`    // files whose latest version no check has found intact here
	Oldest    time.Time  `json:"oldest_reading,omitzero"`
	Problems  []Problem  `json:"problems"`
}

// Good reports whether every file was intact at its last check, and no problem is open.
func (s SiteStatus) Good() bool { return s.Unchecked == 0 && len(s.Problems) == 0 }

// Title implements [action.Action].
func (s *Status) Title() string {
	if s.Path == "" {
		return "The status of every folder and copy"
	}
	return "The status of " + subject(s.Path)
}

// Run implements [action.Of].
func (s *Status) Run(ctx context.Context, env *action.Env) (*Standing, error) {
	all, err := OpenLedger(env).Status(ctx, s.Path)
	if err != nil {
		return nil, err
	}
	result := &Standing{[]SiteStatus{}, []SiteStatus{}, []Problem{}}
	for _, known := range all {
		site := SiteStatus{
			Site: siteOf(known.Site), Files: known.Files, Unchecked: known.Unchecked, Oldest: known.Oldest,
			Problems: problemsOf(known.Problems),
		}
		if !known.Checked.IsZero() {
			site.Checked = &known.Checked
		}
		if known.IsCopy() {
			result.Copies = append(result.Copies, site)
		} else {
			result.Folders = append(result.Folders, site)
		}
		result.Problems = append(result.Problems, site.Problems...)
	}
	return result, nil
}

// View implements [action.Result]. It is never good, since it reads no file.
func (s *Standing) View() view.View {
	sites, unchecked := slices.Concat(s.Folders, s.Copies), 0
	for _, site := range sites {
		unchecked += site.Unchecked
	}
	v := view.View{
		Verdict: worst(view.None, s.Problems), Basis: []string{"as last checked", "no file read"},
		Failed: len(s.Problems) > 0, Remedies: repairRemedies(s.Problems),
		Tables: []view.Table{s.Table(), problemTable(nil, s.Problems)},
	}
	switch {
	case len(sites) == 0:
		v.Sentence = "Nothing is tracked."
	case len(s.Problems) > 0:
		v.Sentence = summarise(s.Problems) + "." + goodCopyClause(s.Problems)
	case unchecked > 0:
		v.Verdict, v.Sentence = view.Open, "No problem is known, but "+filesAre(unchecked)+" yet to be verified."
	default:
		v.Sentence = "No problem is open: every file was intact at its last check."
	}
	return v
}

// Table lists the folders and then the copies.
func (s *Standing) Table() view.Table {
	return siteTable("Folders and copies", slices.Concat(s.Folders, s.Copies))
}

func siteTable(title string, sites []SiteStatus) view.Table {
	columns := []view.Column{
		view.Words("Role"), view.Figures("Files"), view.Words("Last checked"),
		view.Figures("Not verified"), view.Figures("Problems"), view.Words("Path"),
	}
	return view.NewTable(title, columns, sites, func(s SiteStatus) []view.Cell {
		return []view.Cell{
			view.Text(s.role()), view.Int(s.Files), timeCell(*cmp.Or(s.Checked, new(time.Time))),
			view.Int(s.Unchecked), view.Int(len(s.Problems)), view.Text(s.Text),
		}
	})
}
