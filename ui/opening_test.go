package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/ui/network"
)

func TestADroppedFileOpensInItsTabAndIsRemembered(t *testing.T) {
	s, path := startShell(t), filepath.Join(t.TempDir(), "my links.dot")
	if err := os.WriteFile(path, []byte("graph { a -- b -- c }"), 0o600); err != nil {
		t.Fatal(err)
	}
	s.own.bringUp(s.own.named("queue"))
	s.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(path)})
	s.settle()
	if tab, ok := s.own.current().tab.(*network.Tab); !ok || tab.Editor.Graph().Links() != 2 ||
		!slices.Equal(s.prefs.StringList(recentKey), []string{path}) {
		t.Errorf("in %s, with the recent files %q and the errors %v",
			s.own.current().name, s.prefs.StringList(recentKey), s.desk.Errors)
	}
}

func TestDroppedLogsAreOneTrace(t *testing.T) {
	const line = `::1 - - [01/Jan/2026:00:00:03 +0000] "GET /a HTTP/1.1" 200 5` + "\n"
	s, folder := startShell(t), t.TempDir()
	var dropped []fyne.URI
	for _, name := range []string{"access.log.1", "access.log-20260101", "access.log"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(strings.Replace(line, "/a", "/"+name, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		dropped = append(dropped, storage.NewFileURI(filepath.Join(folder, name)))
	}
	s.own.bringUp(s.own.named("network"))
	s.dropped(fyne.Position{}, dropped)
	s.settle()
	if read, ok := s.own.current().tab.Outcome().Result.(*queuecmd.InspectResult); !ok || read.Requests != 3 {
		t.Errorf("in %s, with %+v and the errors %v", s.own.current().name, read, s.desk.Errors)
	}
}

func TestJSONGoesToTheTabThatReadsIt(t *testing.T) {
	s, path := startShell(t), filepath.Join(t.TempDir(), "some.json")
	for content, want := range map[string]string{
		"{\"nodes\": [\n" + strings.Repeat("{\"id\": 1},\n", 10_000): "network",
		"{\"a\": 1}\n{\"a\": 2}\n":                                   "queue",
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, front := range []string{"network", "queue"} {
			s.own.bringUp(s.own.named(front))
			if got := s.own.readerOf(path, ".json").name; got != want {
				t.Errorf("from %s, %.40q went to %s", front, content, got)
			}
		}
	}
}

func TestATableGoesToTheTabThatReadsIt(t *testing.T) {
	const (
		links     = "source,target\na,b\nb,c\n"
		numbered  = "1,2\n2,3\n"
		positions = "id,x,y\n1,0,0\n2,1,1\n"
		requests  = "time,path\n2024-05-01T10:00:00Z,/a\n2024-05-01T10:00:01Z,/b\n"
		timed     = "timestamp,method,path,ms\n1714557600,GET,/a,12\n1714557601,GET,/b,30\n"
	)
	s, path := startShell(t), filepath.Join(t.TempDir(), "table.csv")
	for content, want := range map[string]string{
		links: "network", numbered: "network", positions: "network", requests: "queue", timed: "queue",
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, front := range []string{"network", "requests", "queue"} {
			s.own.bringUp(s.own.named(front))
			if got := s.own.readerOf(path, ".csv").name; got != want {
				t.Errorf("from %s, %q went to %s", front, content, got)
			}
		}
	}
	if err := os.WriteFile(path, []byte("source,target,time\na,b,1714557600\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, front := range []string{"network", "files", "queue"} {
		s.own.bringUp(s.own.named(front))
		if got := s.own.readerOf(path, ".csv").name; got != front {
			t.Errorf("%s can read timed links, but they went to %s", front, got)
		}
	}
}

func TestRulesAreToldFromAScenario(t *testing.T) {
	const rules = "[[content]]\nname = \"pay\"\npath = \"/pay"
	s, path := startShell(t), filepath.Join(t.TempDir(), "some.toml")
	for _, content := range []string{rules, "files.\"r.toml\" = '''\n" + rules + "'''\n[[step]]\nsay = 'Hello'\n"} {
		if err := os.WriteFile(path, []byte("\ufeff"+content), 0o600); err != nil {
			t.Fatal(err)
		}
		s.open(path)
		s.settle()
		if scenario := strings.Contains(content, "Hello"); scenario != (s.lesson != nil) ||
			s.own.current().name != "queue" || len(s.desk.Errors) > 0 {
			t.Errorf("%q: lesson %v, tab %s, errors %v", content, s.lesson != nil, s.own.current().name, s.desk.Errors)
		}
	}
}
