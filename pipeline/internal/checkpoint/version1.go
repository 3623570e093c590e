package checkpoint

import (
	"encoding/json"
	"os"
	"path/filepath"
)

// BegunInVersion1 reports whether a folder holds a job that version 1 began. Such a job must go on making
// the keys that it began with, so its job file stays in version 1 however often it is resumed.
// Any fault of the folder is left for [Open] to report.
func BegunInVersion1(dir string) bool {
	if _, err := os.Stat(filepath.Join(dir, Progress)); err != nil || dir == "" {
		return false
	}
	job, err := os.Open(filepath.Join(dir, Job))
	if err != nil {
		return false
	}
	defer job.Close()
	var version int
	head := json.NewDecoder(job)
	_, err = head.Token()
	return err == nil && readField(head, "version", &version) == nil && version == 1
}
