package files

import (
	"cmp"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// An evidence is what the Check page verifies files against.
type evidence uint8

const (
	bySidecar evidence = iota
	byReceipt
	byList
	byBag
	byAge // the ledger, for the files that are due
)

func (e evidence) String() string {
	return [...]string{"A sidecar", "A receipt", "A partner's list", "A BagIt bag", "The ledger, if due"}[e]
}

func (e evidence) about() string {
	return [...]string{
		"A sidecar carries a file's whole signed ancestry. The file need not be recorded here.",
		"A receipt that was kept elsewhere shows whether the history before it was rolled back or rewritten.",
		"A list from sha256sum, hashdeep, an SFV tool, PowerShell or their like.",
		"A bag is a folder that holds both the files and their list.",
		"Passes over files that were found intact within this time, which also resumes a pass that was stopped.",
	}[e]
}

// The checkPage verifies against something other than the whole ledger.
type checkPage struct {
	page
	x       *explorer
	form    *form.Form
	against *form.Field
	fields  map[*form.Field][]evidence // each is shown for these only

	evidence                         evidence
	extent                           extent
	sidecar, key, receipt, list, bag string
	age                              time.Duration
	suggestedFor, root               string // the path that the sidecar was found for, and the tree's top then
}

func newCheckPage(s *selection) *checkPage {
	x, f := s.x, form.New(nil, "")
	p := &checkPage{
		page: newPage(x.desk, "Check", "Choose what to check the files against, and press Verify."),
		x:    x, form: f, age: 30 * 24 * time.Hour,
	}
	p.against = form.Choice(f, "Against", &p.evidence, []evidence{bySidecar, byReceipt, byList, byBag, byAge},
		evidence.String)
	extent := extentField(f, "Check", &p.extent)
	sidecar := x.paths.field(f, "Sidecar", &p.sidecar, func(chosen func(string)) {
		if x.paths.isFolder(p.subject()) {
			x.paths.folder(chosen)
		} else {
			x.paths.file(chosen)
		}
	}).Stacked()
	receipt := x.paths.field(f, "Receipt", &p.receipt, x.paths.file).Stacked()
	list := x.paths.field(f, "List", &p.list, x.paths.file).Stacked()
	bag := x.paths.field(f, "Bag", &p.bag, x.paths.folder).Stacked()
	key := x.paths.optionalField(f, "Signer's key", &p.key, x.paths.file).Stacked()
	key.Entry.PlaceHolder = "If it is not on the Keys page"
	age := form.Entry(f, "Older than", &p.age, form.Span(time.Second)).Hint("720 h is 30 days.")
	paper := x.paperSwitch()
	p.fields = map[*form.Field][]evidence{
		extent: {bySidecar, byReceipt, byList, byAge}, paper: {bySidecar, byReceipt, byAge},
		sidecar: {bySidecar}, key: {bySidecar, byBag}, receipt: {byReceipt}, list: {byList}, bag: {byBag}, age: {byAge},
	}

	p.Primary = x.runner.buttonUnless(p.whyNot, "Verify", "Check every byte against what you have chosen.",
		func() { run(x.runner, p.action()) })
	p.Stage, p.Transport, p.Drawer = s.stage, s.chain.transport, frame.NewDrawer()
	p.Inspector = frame.Inspector(frame.Section("Verify", append(f.Rows(), paper.Row)...), s.newSummary())
	p.onClear = func() { p.Drawer.SetPanels() }
	p.OnFront = p.update
	f.OnSubmit, f.OnChanged = p.Primary.Press, func() {
		p.arrange()
		p.update()
		x.runner.review()
	}
	p.arrange()
	x.watch(p.update)
	return p
}

func (p *checkPage) subject() string { return p.extent.paths(&p.x.model)[0] }

// arrange shows the fields that the evidence needs.
func (p *checkPage) arrange() {
	for field, needed := range p.fields {
		widgets.SetVisible(field.Row, slices.Contains(needed, p.evidence))
	}
	p.against.Hint(p.evidence.about())
}

// update offers the sidecar of another subject, and shows paths from the top of another tree.
func (p *checkPage) update() {
	if subject := p.subject(); subject != p.suggestedFor {
		p.suggestedFor = subject
		if likely := p.x.paths.likelySidecar(subject); likely != "" {
			p.sidecar = likely
			p.form.Field("Sidecar").Show()
		}
	}
	if root := p.x.model.root(); root != p.root {
		p.root = root
		p.form.Show()
	}
}

func (p *checkPage) whyNot() string {
	if (p.evidence == bySidecar || p.evidence == byList) && len(p.extent.paths(&p.x.model)) > 1 {
		return "Several paths are open, and this checks one. Set Check to the selected row."
	}
	return p.form.Problem()
}

func (p *checkPage) action() *dnacmd.Verify {
	verify := p.x.model.verify(p.extent.paths(&p.x.model)...)
	switch p.evidence {
	case bySidecar:
		verify.Sidecar = p.sidecar
		if p.key != "" {
			verify.Trust = []string{p.key}
		}
	case byReceipt:
		verify.Receipt = p.receipt
	case byList:
		verify.Against = p.list
	case byBag:
		verify.Paths, verify.Against = []string{p.bag}, p.bag
		if p.key != "" {
			verify.Trust = []string{p.key}
		}
	case byAge:
		verify.OlderThan = p.age
	}
	return verify
}

// show lists a result's problems, and sets the fields to match its action.
func (p *checkPage) show(a *dnacmd.Verify, r *dnacmd.Verified) {
	switch {
	case a.Sidecar != "":
		p.evidence, p.sidecar, p.key = bySidecar, a.Sidecar, cmp.Or(a.Trust...)
		p.x.paths.lastSidecar = a.Sidecar
	case a.Receipt != "":
		p.evidence, p.receipt = byReceipt, a.Receipt
	case a.Against == a.Paths[0]:
		p.evidence, p.bag = byBag, a.Against
	case a.Against != "":
		p.evidence, p.list = byList, a.Against
	default:
		p.evidence, p.age = byAge, a.OlderThan
	}
	if slices.Equal(r.Scope, p.x.model.scope) {
		p.extent = allOpen
	}
	p.suggestedFor = r.Scope[0]
	p.form.Show()
	p.arrange()
	p.Drawer.SetPanels(frame.PanelsOf(r.View())...)
	p.Drawer.Open("")
}

// offerSidecar fills in a sidecar that was just written for some paths.
func (p *checkPage) offerSidecar(sidecar string, of dnacmd.Scope) {
	p.sidecar, p.x.paths.lastSidecar, p.extent, p.suggestedFor = sidecar, sidecar, selectedRow, of[0]
	if slices.Equal(of, p.x.model.scope) {
		p.extent = allOpen
	}
	p.form.Show()
}

// offer turns to a file that was just exported.
func (p *checkPage) offer(e *dnacmd.Exported) {
	switch e.Format {
	case dnacmd.FormatSidecar:
		p.evidence = bySidecar
		p.offerSidecar(e.Out, e.Scope)
	case dnacmd.FormatReceipt:
		p.evidence, p.receipt = byReceipt, e.Out
	case dnacmd.FormatSums:
		p.evidence, p.list = byList, e.Out
	case dnacmd.FormatBag:
		if e.OK {
			p.evidence, p.bag = byBag, e.Out
		}
	}
	p.form.Show()
	p.arrange()
}
