package location

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// A tableKind is a kind of table whose folder also holds the files of rows that were deleted or
// replaced. Only its log tells which files those are, so no file below such a folder is read.
type tableKind struct {
	name string
	log  string // a folder directly in the table's
	// inLog, if not nil, must match a name in that folder, whose own name is too common to tell.
	inLog *regexp.Regexp
	// fixedNames are files that the log may have, for a user who may not list it.
	fixedNames []string
}

var tableKinds = []tableKind{
	{name: "a Delta Lake", log: "_delta_log", fixedNames: []string{"00000000000000000000.json", "_last_checkpoint"}},
	{name: "a Hudi", log: ".hoodie", fixedNames: []string{"hoodie.properties"}},
	{name: "an Iceberg", log: icebergLog, inLog: regexp.MustCompile(`\.metadata\.json(\.gz)?$|-m\d+\.avro$`), fixedNames: []string{"version-hint.text"}},
}

const icebergLog = "metadata"

func (k *tableKind) isShownBy(nameInLog string) bool {
	return k.inLog == nil || k.inLog.MatchString(nameInLog)
}

// ErrTable is in every refusal of a table.
var ErrTable = errors.New("a table is not read")

type tableError struct{ *fault.Input }

func (e tableError) Unwrap() []error { return []error{e.Input, ErrTable} }

func (k *tableKind) refuse(folder string) error {
	return tableError{&fault.Input{Source: folder, Reason: "this is " + k.name + " table, whose folder also holds rows that were deleted: export it as plain files"}}
}

// refuseLog refuses a member or a key whose path shows a table's log. It needs only the path, which a listing has anyway.
func refuseLog(path string) error {
	folder, name := filepath.Split(path)
	above, parent := filepath.Split(withoutSlash(folder))
	for _, kind := range tableKinds {
		switch {
		case kind.inLog == nil && name == kind.log:
			return kind.refuse(withoutSlash(folder))
		case parent == kind.log && kind.isShownBy(name):
			return kind.refuse(withoutSlash(above))
		}
	}
	return nil
}

// withoutSlash does not clean the path, which would take a slash from s3://.
func withoutSlash(folder string) string { return folder[:max(0, len(folder)-1)] }

// refuseTableAt looks at one folder on a disk. An error calls it by the given name.
func refuseTableAt(folder, given string) error {
	for _, kind := range tableKinds {
		log := filepath.Join(folder, kind.log)
		if !disk.IsDir(log) {
			continue
		}
		if kind.inLog == nil {
			return kind.refuse(given)
		}
		err := disk.EachName(log, func(name string) error {
			if kind.isShownBy(name) {
				return kind.refuse(given)
			}
			return nil
		})
		if errors.Is(err, ErrTable) { // Other errors do not count: an unrelated folder of that name need not be readable.
			return err
		}
	}
	return nil
}

// refuseTableAbove looks at the folders that hold a path, both as it is named and where its links lead.
func (env *Env) refuseTableAbove(path string) error {
	if isLink(path) {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			if err := env.refuseTableFrom(filepath.Dir(target)); err != nil {
				return err
			}
		}
	}
	folder, _ := filepath.Split(path) // not cleaned, since ".." after a link leads elsewhere
	return env.refuseTableFrom(folder + ".")
}

// refuseTableFrom looks at a folder and the folders above it. A shell may name a million files of one folder.
func (env *Env) refuseTableFrom(folder string) error {
	if env.SideFile || env.plainFolders[folder] {
		return nil
	}
	start, here := folder, ""
	if !filepath.IsAbs(folder) {
		here, _ = os.Getwd() // a folder that is gone holds no input
		start = here + separator + folder
	}
	resolved, err := filepath.EvalSymlinks(start)
	if err != nil { // the reading will report it
		resolved = start
	}
	for _, at := range []string{filepath.Clean(start), resolved} {
		for ; !env.plainFolders[at]; at = filepath.Dir(at) {
			if err := refuseTableAt(at, asTyped(here, at)); err != nil {
				env.plainFolders = nil // Some folders in it lie below the table.
				return err
			}
			env.notePlain(at)
		}
	}
	env.notePlain(folder)
	return nil
}

// asTyped returns a path relative to the working folder if it lies in that, as the user will have typed it.
func asTyped(here, path string) string {
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

func (env *Env) notePlain(folder string) {
	const most = 4096
	if env.plainFolders == nil || len(env.plainFolders) == most {
		env.plainFolders = make(map[string]bool)
	}
	env.plainFolders[folder] = true
}
