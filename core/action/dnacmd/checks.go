package dnacmd

import (
	"cmp"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// A Site is a tracked folder, or a known copy of one.
type Site struct {
	Name
	Called string `json:"name,omitempty"`
	CopyOf string `json:"copy_of,omitempty"`
}

func siteOf(s provenance.Site) Site {
	return Site{nameOf(s.Path), jsonText(s.Name), jsonText(s.CopyOf)}
}

// IsCopy reports whether the site is a copy.
func (s Site) IsCopy() bool { return s.CopyOf != "" }

// role says in a table what the site is.
func (s Site) role() string {
	if s.IsCopy() {
		return "copy “" + s.Called + "”"
	}
	return "tracked folder"
}

// A Check is what one pass or repair found in one site.
type Check struct {
	Event string    `json:"event"` // verify or repair
	Time  time.Time `json:"time"`
	Site
	Checked  []Name           `json:"checked"`
	Intact   int              `json:"intact"`
	Recent   int              `json:"recent"`
	Bytes    int64            `json:"bytes"`
	Problems []CheckedProblem `json:"problems"`
	Repaired []Restored       `json:"repaired,omitempty"`
	Signer   string           `json:"signer,omitempty"`
}

// A CheckedProblem is a problem as a check signs it.
type CheckedProblem struct {
	Name
	Kind provenance.ProblemKind `json:"kind"`
}

func checksOf(all []provenance.Check) []Check {
	return each(all, func(c provenance.Check) Check {
		out := Check{
			Event: "verify", Time: c.Time, Site: siteOf(c.Site), Checked: each(c.Paths, nameOf),
			Intact: c.Intact, Recent: c.Recent, Bytes: c.Bytes, Repaired: each(c.Repaired, restoredOf),
			Problems: each(c.Problems, func(p provenance.Problem) CheckedProblem {
				return CheckedProblem{nameOf(p.Path), p.Kind}
			}),
		}
		if c.Repair {
			out.Event = "repair"
		}
		if c.Signer != (provenance.ID{}) {
			out.Signer = c.Signer.String()
		}
		return out
	})
}

func (c Check) outcome() string {
	var clauses []string
	if len(c.Repaired) > 0 {
		clauses = append(clauses, view.Figure(len(c.Repaired))+" repaired")
	}
	if len(c.Problems) > 0 {
		clauses = append(clauses, summarise(each(c.Problems, func(f CheckedProblem) Problem {
			return Problem{Name: f.Name, Kind: f.Kind}
		})))
	}
	if c.Recent > 0 {
		clauses = append(clauses, view.Figure(c.Recent)+" not due")
	}
	return cmp.Or(strings.Join(clauses, "; "), "no problem")
}

func timeCell(t time.Time) view.Cell {
	if t.IsZero() {
		return view.Text("never")
	}
	return view.Abridged(t.Local().Format("2 Jan 2006, 15:04 MST"), t.UTC().Format(time.RFC3339))
}

func sizeCell(bytes int64) view.Cell {
	return view.Number(float64(bytes), humanize.IBytes(uint64(bytes)))
}

// CheckTable lists passes and repairs.
func CheckTable(title string, checks []Check) view.Table {
	columns := []view.Column{
		view.Words("Time"), view.Words("Event"), view.Words("Of"), view.Words("In"),
		view.Figures("Intact"), view.Figures("Size"), view.Words("Found"),
	}
	return view.NewTable(title, columns, checks, func(c Check) []view.Cell {
		return []view.Cell{
			timeCell(c.Time), view.Text(c.Event), view.Text(subject(each(c.Checked, Name.Path)...)),
			view.Text(c.role()), view.Int(c.Intact), sizeCell(c.Bytes), view.Text(c.outcome()),
		}
	})
}

// fixityTables returns the tables of a pass, and those that make its report a fixity report.
func (v *Verified) fixityTables() (tables, appendix []view.Table) {
	tables = []view.Table{
		problemTable(v.Scope, v.Problems), pathTable("Dead links", v.Scope, each(v.DeadLinkPaths, nameOf)),
	}
	if len(v.Checks) == 0 {
		return tables, nil
	}
	columns := []view.Column{
		view.Words("Path"), view.Words("Role"), view.Words("Checked"), view.Figures("Intact"), view.Figures("Size"),
		view.Words("Found"),
	}
	sites := view.NewTable("Folders and copies", columns, v.Checks, func(c Check) []view.Cell {
		checked := subject(each(c.Checked, Name.Path)...)
		if c.Checked[0].Path() == c.Path() {
			checked = "all"
		}
		return []view.Cell{
			view.Text(c.Text), view.Text(c.role()), view.Text(checked), view.Int(c.Intact), sizeCell(c.Bytes),
			view.Text(c.outcome()),
		}
	})
	appendix = []view.Table{view.Facts("Fixity report",
		view.Fact{Name: "Date", Value: timeCell(v.Checks[0].Time)},
		view.Fact{Name: "Signer", Value: view.Text(cmp.Or(v.Checks[0].Signer, "not signed"))},
		view.Fact{Name: "Method", Value: view.Text("SHA-256 of each file, against its signed version")},
		view.Fact{Name: "Files intact", Value: view.Int(v.Intact)},
		view.Fact{Name: "Their size", Value: sizeCell(v.Bytes)},
		view.Fact{Name: "Not due, and not read", Value: view.Int(v.Recent)},
		view.Fact{Name: "Problems", Value: view.Int(len(v.Problems))},
	)}
	if len(v.Checks) > 1 {
		tables = append(tables, sites)
	} else {
		appendix = append(appendix, sites)
	}
	return tables, append(appendix, CheckTable("The last passes before this one", v.Earlier))
}
