package checklist

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Some tools list absolute paths, which are those of the machine where the list was made.
// They are never opened: each is cut down to a name within the folder that is checked.

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// absolute reports whether every path of the list is.
func (l *list) absolute() bool {
	return !slices.ContainsFunc(l.sums, func(s listedSum) bool {
		name := slashed(s.name)
		return !path.IsAbs(name) && !strings.HasPrefix(name[min(1, len(name)):], ":/")
	})
}

// sharedFolders returns the folders that hold all the paths, the deepest first. Each ends in a slash.
func (l *list) sharedFolders() (folders []string) {
	shared, _ := path.Split(slashed(l.sums[0].name))
	for shared != "" {
		outside := func(s listedSum) bool { return !strings.HasPrefix(slashed(s.name), shared) }
		if folders != nil || !slices.ContainsFunc(l.sums, outside) {
			folders = append(folders, shared)
		}
		shared, _ = path.Split(shared[:len(shared)-1])
	}
	return folders
}

// startIn makes absolute paths start in dir. That stands for the shared folder under which it has the most of the
// listed files, or else for one of its own name. If there is none, the paths stay as they are, and are refused.
func (l *list) startIn(dir string, has func(name string) bool) {
	start, best := "", 0
	for _, folder := range l.sharedFolders() {
		score := 0
		if sameName(path.Base(folder), filepath.Base(dir)) {
			score++
		}
		for _, s := range l.sums {
			if has(s.name[len(folder):]) || has(slashed(s.name[len(folder):])) {
				score += 2
			}
		}
		if score > best {
			start, best = folder, score
		}
	}
	for i := range l.sums {
		l.sums[i].name = l.sums[i].name[len(start):]
	}
}

// keepOnly keeps the absolute paths that end most like a file's own, and gives them its name.
func (l *list) keepOnly(file string) {
	own := strings.Split(slashed(file), "/")
	var kept []listedSum
	longest := 1
	for _, s := range l.sums {
		names, alike := strings.Split(slashed(s.name), "/"), 0
		for alike < min(len(names), len(own)) && sameName(names[len(names)-1-alike], own[len(own)-1-alike]) {
			alike++
		}
		if alike > longest {
			kept, longest = nil, alike
		}
		if alike == longest {
			s.name = filepath.Base(file)
			kept = append(kept, s)
		}
	}
	l.sums = kept
}
