package files

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// An exportFormat is a kind of file that the Deliver page writes.
type exportFormat struct {
	format              dnacmd.Format
	name, suffix, about string
}

func exportFormats() []exportFormat {
	return []exportFormat{
		{dnacmd.FormatSidecar, "Sidecars", "", "A sidecar travels with a file, and proves its ancestry to a partner."},
		{dnacmd.FormatBag, "Signed bag", ".bag", "A BagIt copy of a whole folder, with its history and signatures."},
		{dnacmd.FormatSums, "Checksum list", ".sha256", "The signed hashes, for sha256sum to check."},
		{dnacmd.FormatProv, "PROV-JSON", ".prov.json", "The history in the W3C's format, without signatures."},
		{dnacmd.FormatReceipt, "Receipt", ".receipt", "Kept elsewhere, it exposes a later rollback of the ledger."},
	}
}

// The deliverPage writes what travels with files, and takes in a partner's file or bag.
type deliverPage struct {
	page
	x      *explorer
	form   *form.Form
	format exportFormat
	extent extent
	advice *widget.Label
}

func newDeliverPage(s *selection) *deliverPage {
	x, f := s.x, form.New(nil, "")
	p := &deliverPage{
		page: newPage(x.desk, "Deliver", "Export a signed bag or proof for your files, or import a partner's."),
		x:    x, form: f, format: exportFormats()[0], advice: widgets.Paragraph(""),
	}
	format := form.Choice(f, "Write", &p.format, exportFormats(), func(e exportFormat) string { return e.name })
	extentField(f, "For", &p.extent)
	f.OnChanged = func() { format.Hint(p.format.about) }
	f.OnChanged()

	p.Primary = x.runner.button("Export…", "Choose where to write it.", p.askToExport)
	p.Buttons = []fyne.CanvasObject{
		x.runner.button("Import bag…", "Take in a partner's whole folder, with its history.", p.askToImportBag),
		x.runner.button("Import file…", "Take in one file of a partner's, with its sidecar.", p.askToImport),
	}
	p.Stage, p.Transport, p.Drawer = s.stage, s.chain.transport, frame.NewDrawer()
	p.Inspector = frame.Inspector(frame.Section("Export", append(f.Rows(), p.advice)...), s.newSummary())
	p.onClear = func() { p.showResult(view.View{}) }
	p.onClear()
	return p
}

func (p *deliverPage) askToExport() {
	export := command.New[dnacmd.Export]()
	export.Path, export.Format = p.x.model.root(), p.format.format
	if paths := p.extent.paths(&p.x.model); len(paths) == 1 {
		export.Path = paths[0]
	}
	name, suffix := baseName(export.Path), cmp.Or(p.format.suffix, p.x.paths.sidecarSuffix(export.Path))
	p.x.desk.ChooseTarget("Export "+view.Printable(name), name+suffix, func(out string) {
		export.Out, export.Force = out, true // the dialog has asked before replacing
		run(p.x.runner, export)
	})
}

func (p *deliverPage) askToImport() {
	x, f, imported := p.x, form.New(nil, ""), command.New[dnacmd.Import]()
	if o := x.model.selected; o != nil && o.version == nil && !o.isFolder() && !o.isGone() {
		imported.File = o.path
	}
	imported.Sidecar = x.paths.likelySidecar(imported.File)
	x.paths.field(f, "File", &imported.File, x.paths.file)
	x.paths.field(f, "Sidecar", &imported.Sidecar, x.paths.file)
	f.Ask(x.desk.Window, "Import a partner's file",
		"Checks the file against its sidecar and signs that you received it. Trust its signer first, on the Keys page.",
		"Import", func() {
			x.paths.lastSidecar = imported.Sidecar
			run(x.runner, imported)
		})
}

func (p *deliverPage) askToImportBag() {
	x, f, imported := p.x, form.New(nil, ""), command.New[dnacmd.Import]()
	var key string
	x.paths.field(f, "Bag", &imported.Sidecar, x.paths.folder)
	x.paths.field(f, "Into folder", &imported.File, x.paths.folder).Hint("It is created, or gets what it lacks.")
	x.paths.optionalField(f, "Signer's key", &key, x.paths.file).Hint("Not needed if you trust it on the Keys page.")
	f.Ask(x.desk.Window, "Import a partner's bag",
		"Checks the bag's signatures, copies its files, and signs that you received them. Nothing is overwritten.",
		"Import", func() {
			if key != "" {
				imported.Trust = []string{key}
			}
			run(x.runner, imported)
		})
}

// showExport also sets the format to that of the result.
func (p *deliverPage) showExport(e *dnacmd.Exported) {
	for _, format := range exportFormats() {
		if format.format == e.Format {
			p.form.Field("Write").Type(format.name)
		}
	}
	p.showResult(e.View())
}

// showResult says what to do next, and opens the drawer on the problems of a result that failed.
func (p *deliverPage) showResult(v view.View) {
	p.advice.SetText(view.Printable(strings.Join(v.Advice(view.Window), " ")))
	widgets.SetVisible(p.advice, p.advice.Text != "")
	p.Inspector.Refresh() // the advice moves what is below it
	p.Drawer.SetPanels(frame.PanelsOf(v)...)
	if v.Failed {
		p.Drawer.Open("")
	} else {
		p.Drawer.Close()
	}
}
