package mend

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// newFolderFrom is the number of jobs from which a missing folder is built whole.
const newFolderFrom = 16

// A newFolder is one that is missing. It is built in a staging beside its path, with
// every file under its own name, and so takes one rename and not one for each file.
type newFolder struct {
	name    string
	jobs    []*Job
	staging *files.Staging
}

// startNewFolders finds the missing folders that are worth building whole, and points their jobs there.
// The caller closes the stagings.
func (d *disk) startNewFolders(jobs []*Job) (folders []*newFolder, stagings map[string]*files.Staging) {
	if !d.Whole() { // each folder would need a sync of its own
		return nil, nil
	}
	stagings = map[string]*files.Staging{}
	for _, f := range d.missingFolders(jobs) {
		parent := filepath.Dir(f.name)
		if len(f.jobs) >= newFolderFrom && stagings[parent] == nil {
			// If this fails, the jobs go on one by one, and each says what is wrong.
			if staging, err := files.NewStaging(files.Sandbox{Root: d.top}, parent); err == nil {
				stagings[parent] = staging
			}
		}
		if f.staging = stagings[parent]; f.staging == nil {
			continue
		}
		for _, j := range f.jobs {
			within, _ := filepath.Rel(parent, j.Name) // the parent was made from the name
			j.at, j.inNewFolder = f.staging.Path(within), true
		}
		folders = append(folders, f)
	}
	return folders, stagings
}

// missingFolders sorts jobs by the outermost missing folder above them. It follows no link.
func (d *disk) missingFolders(jobs []*Job) (all []*newFolder) {
	type state struct {
		isFolder bool
		in       *newFolder
	}
	known := map[string]state{".": {isFolder: true}}
	var look func(name string) state
	look = func(name string) state {
		s, ok := known[name]
		if ok {
			return s
		}
		if s = look(filepath.Dir(name)); s.isFolder {
			info, err := d.top.Lstat(name)
			if s.isFolder = err == nil && info.IsDir(); scan.Absent(err) {
				s.in = &newFolder{name: name}
				all = append(all, s.in)
			}
		}
		known[name] = s
		return s
	}
	for _, j := range jobs {
		if f := look(filepath.Dir(j.Name)).in; f != nil && j.Old == nil {
			f.jobs = append(f.jobs, j)
		}
	}
	return all
}

// finish renames the folder into place with those of its jobs that were staged, unless something has failed.
func (f *newFolder) finish(failure error) {
	isStaged := func(j *Job) bool { return j.staged != "" }
	if !slices.ContainsFunc(f.jobs, isStaged) {
		return
	}
	if i := slices.IndexFunc(f.jobs, func(j *Job) bool { return errors.Is(j.Err, errLeftBehind) }); i >= 0 {
		failure = f.jobs[i].Err
	}
	if name := filepath.Base(f.name); failure == nil {
		failure = f.staging.Place(name, name)
	}
	if errors.Is(failure, files.ErrTaken) {
		failure = errTouched
	}
	for _, j := range f.jobs {
		if isStaged(j) {
			j.Done, j.Err = failure == nil, failure
		}
	}
}
