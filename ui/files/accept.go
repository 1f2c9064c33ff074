package files

import (
	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// acceptQuestion completes the selected object's name to ask whether to sign what happened
// to it. It is empty if there is nothing to accept.
func acceptQuestion(m *model) string {
	switch o := m.selected; {
	case o == nil || o.byList:
		return ""
	case o.state.isHeld():
		return "may be damaged: " + o.reason +
			". Sign its present content as an edit? If you have a good copy, restore that instead."
	case o.state == state(provenance.Missing) && o.version != nil:
		return "is gone. Sign its removal?"
	case o.state == state(provenance.Conflict) && o.other == "":
		return "is your partner's version, which lacks your edit. Sign it in place of yours?"
	case o.state == state(provenance.Conflict):
		return "was edited both here and by your partner. Sign their version in place of yours?"
	case o.isFolder() && o.problems > 0 && m.scope.Covers(o.path) && o.first(isAcceptedWithFolder) != nil:
		return "has files that are missing or suspect. Record it, and sign the removal of all that is missing? " +
			"Suspect files are listed first, for you to decide."
	}
	return ""
}

func isAcceptedWithFolder(o *object) bool {
	return !o.byList &&
		(o.state == state(provenance.Suspect) || o.state == state(provenance.Missing) && o.version != nil)
}

func askToAccept(x *explorer) {
	o := x.model.selected
	x.desk.Ask(view.Printable(o.name()+" "+acceptQuestion(&x.model)), "Accept", func(yes bool) {
		switch {
		case !yes:
		case o.state == state(provenance.Conflict) && o.other != "":
			run(x.runner, &dnacmd.Import{Sidecar: o.other, File: o.path, Accept: true})
		default:
			record := x.model.record(o.path)
			record.Accept = true
			if o.other != "" { // a rename takes both names
				record.Paths = append(record.Paths, o.other)
			}
			run(x.runner, record)
		}
	})
}
