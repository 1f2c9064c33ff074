package queue

import (
	"context"
	"path/filepath"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/ui/queue/ruleeditor"
)

func (t *Tab) samplePath() string { return t.desk.OwnPath("sample-trace.log") }

// openSample runs the sample trace under the rule editor's example. Both become
// files first, since commands read nothing else.
func (t *Tab) openSample() {
	log, rulesFile, folder := t.samplePath(), "", t.desk.OwnPath(ruleeditor.Folder)
	wanted := t.working.Begin()
	t.working.Job = t.desk.Work("Writing the sample trace", func(_ context.Context, env *action.Env) (err error) {
		if rulesFile, err = files.Keep(env.Files, folder, ".toml", []byte(ruleeditor.Starter())); err != nil {
			return err
		}
		return files.SaveBytes(env.Files, log, files.SaveOptions{Overwrite: true}, assets.SampleTrace())
	}, func(err error) {
		if err != nil || !wanted() {
			return
		}
		t.model.trace.speed = briskSpeed
		t.runTrace(map[string]string{traceFile: log, "service": "", "service-column": assets.SampleTraceColumn, "rules": rulesFile})
	})
}

// leaveSample takes back what the sample said about its own lines, which would
// be a guess about any other file's.
func (t *Tab) leaveSample() {
	if all := t.model.trace.settings; filepath.Clean(all.text(traceFile)) == t.samplePath() {
		all.find("service-column").text, all.find("rules").text = "", ""
		t.model.trace.speed = traceSource().speed
	}
}
