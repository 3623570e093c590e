package location

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/showdown/showdown/pipeline/internal/s3"
)

// tableKind names the kind of table that a path shows its folder to be, or "". Such
// a folder also holds the files of rows that were deleted or replaced.
func tableKind(path string) (kind, folder string) {
	switch dir, name := filepath.Dir(path), filepath.Base(path); {
	case name == "_delta_log":
		return "a Delta Lake", dir
	case name == ".hoodie":
		return "a Hudi", dir
	case strings.HasSuffix(name, ".metadata.json") && filepath.Base(dir) == "metadata":
		return "an Iceberg", filepath.Dir(dir)
	}
	return "", ""
}

func refuseTable(path string) error {
	if kind, table := tableKind(path); kind != "" {
		if isS3(path) { // as a clean path, it has lost a slash
			table = strings.Replace(filepath.ToSlash(table), ":/", "://", 1)
		}
		return refuse(table, "this is %s table, whose folder also holds rows that were deleted: export it as plain files", kind)
	}
	return nil
}

// warnOfTable looks above a folder that may be part of a table. A warning is enough, since
// whoever names one may know that no row of it was deleted. The function lists some names in a folder.
func (env *Env) warnOfTable(part string, names func(folder string) []string) {
	root := strings.TrimSuffix(filepath.ToSlash(part), "/")
	above, last := path.Split(root)
	if last != "data" && !strings.Contains(last, "=") {
		return
	}
	for ; last == "data" || strings.Contains(last, "="); above, last = path.Split(strings.TrimSuffix(root, "/")) {
		root = above
	}
	for _, marker := range []string{"_delta_log", ".hoodie", "metadata"} {
		for _, name := range names(root + marker) {
			ofFolder, _ := tableKind(root + marker)
			if ofFile, _ := tableKind(root + marker + "/" + name); ofFolder+ofFile != "" {
				env.Logger.Warn().Msgf("%s is part of %s table, so it may also hold rows that were deleted: all its files are read", part, ofFolder+ofFile)
				return
			}
		}
	}
}

func namesOnDisk(folder string) (names []string) {
	entries, _ := os.ReadDir(folder) // most folders have no table above them
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func namesInS3(ctx context.Context, client *s3.Client, folder string) (names []string) {
	at, err := s3.Parse(folder)
	if err != nil {
		return nil
	}
	objects, _ := client.List(at.Folder()).Next(ctx) // the job may have no right to them
	for _, object := range objects {
		names = append(names, path.Base(object.Key))
	}
	return names
}
