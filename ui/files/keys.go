package files

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/action/workspacecmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// The keysPage lists the trusted keys, shares our own, and checks and backs up the workspace that holds them.
type keysPage struct {
	page
	x      *explorer
	table  *widgets.Table
	listed []provenance.Signer
	trust  dnacmd.Trust // as it was last asked for

	check, repair *widgets.Button // nil in a lesson
}

func newKeysPage(x *explorer) *keysPage {
	p := &keysPage{
		page: newPage(x.desk, "Keys", "A signature counts only if you trust its key. These are the keys that you trust."),
		x:    x, table: widgets.NewTable(),
	}
	button := x.runner.button
	p.Primary = button("Trust…", "Trust a partner's public key.", p.askToTrust)
	p.Stage, p.Drawer = p.table, frame.NewDrawer()
	p.onClear = func() { p.Drawer.SetPanels() }
	inspector := frame.Inspector(frame.Section("Your key",
		widgets.Aside("A partner needs your public key to check what you have signed."),
		button("Share my key…", "Write your public key to a file.", p.askToShare)))
	if !x.desk.InLesson() {
		p.check = button("Check workspace", "Read both copies of every record, and every other file of the workspace.",
			func() { run(x.runner, &workspacecmd.Check{}) })
		p.repair = button("Repair workspace", "Mend what is damaged from what is sound, and keep the old files aside.",
			func() { run(x.runner, &workspacecmd.Check{Repair: true}) })
		inspector.Add(frame.Section("Your workspace",
			widgets.Aside("Every signed record is kept twice, so that one copy can mend the other."),
			p.check, p.repair,
			widgets.Aside("A backup holds the ledger and your private keys, and none of the files that you track."),
			button("Back up…", "Write the workspace to one encrypted file.", p.askToBackUp),
			button("Restore…", "Replace the workspace with a backup.", p.askToRestore)))
	}
	p.Inspector = inspector
	p.list(nil)
	x.watch(func() {
		if trusted := sortedSigners(x.signers); !slices.Equal(trusted, p.listed) {
			p.list(trusted)
		}
	})
	return p
}

func (p *keysPage) list(trusted []provenance.Signer) {
	p.listed = trusted
	columns := []view.Column{view.Words("Holder"), view.Words("Fingerprint")}
	p.table.Set(view.NewTable("Trusted keys", columns, trusted, func(s provenance.Signer) []view.Cell {
		if s.Own {
			s.Name = "You"
		}
		return []view.Cell{view.Text(s.Name), view.Text(s.Key.Fingerprint().String())}
	}))
}

// showTables opens the drawer on what a check of the workspace found, if anything.
func (p *keysPage) showTables(v view.View) {
	p.Drawer.SetPanels(frame.PanelsOf(v)...)
	if len(v.Tables) > 0 {
		p.Drawer.Open("")
	}
}

func (p *keysPage) askToTrust() {
	x, f, trust := p.x, form.New(nil, ""), p.trust
	x.paths.field(f, "Public key", &trust.KeyFile, x.paths.file)
	form.Entry(f, "Name", &trust.Name, form.Required().Like("What you call this signer"))
	f.Ask(x.desk.Window, "Trust a signer",
		"Whatever this key has signed will pass. Compare its fingerprint with the signer by another route.",
		"Trust", func() {
			p.trust = trust
			run(x.runner, &dnacmd.Trust{KeyFile: trust.KeyFile, Name: trust.Name})
		})
}

func (p *keysPage) askToShare() {
	p.x.desk.ChooseTarget("Share my public key", "signer.pub", func(out string) {
		run(p.x.runner, &dnacmd.Key{Out: out, Force: true})
	})
}

func (p *keysPage) askToBackUp() {
	name := "trustbench-" + p.x.desk.Env.Now().Format(time.DateOnly) + ".tar.gz.age"
	p.x.desk.ChooseTarget("Back up the workspace, with its secret keys", name, func(out string) {
		run(p.x.runner, &workspacecmd.Backup{File: out, Force: true})
	})
}

func (p *keysPage) askToRestore() {
	x, f, restore := p.x, form.New(nil, ""), &workspacecmd.Restore{Force: true}
	x.paths.field(f, "Backup", &restore.File, x.paths.file)
	f.Ask(x.desk.Window, "Restore from a backup",
		"The backup's ledger, keys and trusted signers take the place of yours. Your present workspace is kept beside it.",
		"Restore", func() { run(x.runner, restore) })
}

// sortedSigners puts our own keys, which have no name, before the others.
func sortedSigners(all stage.Signers) []provenance.Signer {
	return slices.SortedFunc(maps.Values(all), func(a, b provenance.Signer) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Key, b.Key))
	})
}
