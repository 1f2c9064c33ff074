package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/trustbench/trustbench/ui"
)

const module = "github.com/trustbench/trustbench/"

// mayImport lists, for each top folder, the others that it may import.
func mayImport() map[string][]string {
	labs := []string{"netsim", "provenance", "security", "scheduling"}
	rules := map[string][]string{
		"internal": nil,
		"assets":   {"netsim"},
		"core":     slices.Concat(labs, []string{"internal", "assets"}),
		"ui":       slices.Concat(labs, []string{"internal", "assets", "core", "fyne.io"}),
	}
	for _, lab := range labs {
		rules[lab] = []string{"internal"}
	}
	return rules
}

// breach says why one package may not import another, or nothing if it may.
func breach(importer, imported string) string {
	from, _, _ := strings.Cut(strings.TrimPrefix(importer, module), "/")
	to, _, _ := strings.Cut(strings.TrimPrefix(imported, module), "/")
	allowed, known := mayImport()[from]
	switch {
	case !known:
		return "its top folder has no import rule"
	case imported == "fyne.io/fyne/v2/app":
		return "only the main package may link the window's driver"
	case strings.HasPrefix(importer, module+"ui/cli") && to == "fyne.io":
		return "the terminal must build without Fyne"
	case to != from && (to == "fyne.io" || strings.HasPrefix(imported, module)) && !slices.Contains(allowed, to):
		return from + " may not import " + to
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	out, err := exec.Command("go", "list", "-tags", "headless", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(out)) {
		packages := strings.Fields(line)
		if !strings.HasPrefix(packages[0], module) {
			continue // the main package wires everything
		}
		checked++
		for _, imported := range packages[1:] {
			if why := breach(packages[0], imported); why != "" {
				t.Errorf("%s imports %s: %s", packages[0], imported, why)
			}
		}
	}
	if checked < len(mayImport()) {
		t.Fatalf("only %d packages were listed", checked)
	}
}

func TestTheImportRuleCanFail(t *testing.T) {
	for _, pair := range [][2]string{
		{"netsim/election", module + "security"},
		{"provenance", module + "core/workspace"},
		{"scheduling", "fyne.io/fyne/v2"},
		{"core/action", module + "ui/widgets"},
		{"internal/chart", module + "netsim/draw"},
		{"ui/cli", "fyne.io/fyne/v2/widget"},
		{"ui", "fyne.io/fyne/v2/app"},
		{"utils", "fmt"},
	} {
		if breach(module+pair[0], pair[1]) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}

func TestPackagingMetadataAgreesWithTheProgram(t *testing.T) {
	var file struct {
		Details    struct{ ID, Name, Version string }
		Migrations struct{ FyneDo bool }
	}
	if _, err := toml.DecodeFile("FyneApp.toml", &file); err != nil {
		t.Fatal(err)
	}
	want := ui.Metadata()
	if got := file.Details; got.ID != want.ID || got.Name != want.Name || got.Version != want.Version || file.Migrations.FyneDo != want.Migrations["fyneDo"] {
		t.Errorf("FyneApp.toml says %+v, the program %+v", file, want)
	}
}

func TestSmallPackagesLinkLittle(t *testing.T) {
	for pkg, forbidden := range map[string][]string{
		"ui/widgets": {"github.com/redis/", "go.etcd.io/bbolt", module + "core/action"},
		"core/view":  {"github.com/redis/", "go.etcd.io/bbolt", "fyne.io/", module + "core/", module + "ui/"},
	} {
		out, err := exec.Command("go", "list", "-tags", "headless", "-f", `{{join .Deps " "}}`, "./"+pkg).Output()
		if err != nil {
			t.Fatal(err)
		}
		for linked := range strings.FieldsSeq(string(out)) {
			if slices.ContainsFunc(forbidden, func(prefix string) bool { return strings.HasPrefix(linked, prefix) }) {
				t.Errorf("%s links %s", pkg, linked)
			}
		}
	}
}
