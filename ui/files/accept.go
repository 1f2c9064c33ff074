package files

import (
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// An acceptance is what Accept would do for an object. It is zero if there is nothing to accept.
type acceptance struct {
	question string
	args     []string
}

// acceptance takes an object that may be nil.
func (t *Tab) acceptance(o *object) acceptance {
	if o == nil || o.byList {
		return acceptance{}
	}
	record := t.model.command("record", []string{o.path}, "--accept")
	switch {
	case o.state.isHeld():
		return acceptance{"may be damaged:" + " " + o.reason + ". " +
			"Sign its present content as an edit? If you have a good copy, restore that instead.", record}
	case o.state == state(provenance.Missing) && o.version != nil:
		return acceptance{"is gone. Sign its removal?", record}
	case o.state == state(provenance.Conflict) && o.other == "":
		return acceptance{"is your partner's version, which lacks your edit. Sign it in place of yours?", record}
	case o.state == state(provenance.Conflict):
		return acceptance{"was edited both here and by your partner. Sign their version in place of yours?",
			line("dna import", []string{"--accept"}, o.other, o.path)}
	case o.isFolder() && o.problems > 0 && t.model.scope.Covers(o.path) && o.first(isAcceptedWithFolder) != nil:
		return acceptance{"has files that are missing or suspect. Record it, and sign the removal of all that is missing? " +
			"Suspect files are listed first, for you to decide.", record}
	}
	return acceptance{}
}

func isAcceptedWithFolder(o *object) bool {
	return !o.byList && (o.state == state(provenance.Suspect) || o.state == state(provenance.Missing) && o.version != nil)
}

func (t *Tab) askToAccept() {
	o := t.model.selected
	a := t.acceptance(o)
	t.desk.Ask(view.Printable(o.name()+" "+a.question), "Accept", func(yes bool) {
		if yes {
			t.run(a.args)
		}
	})
}
