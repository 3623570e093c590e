package disk

import "io"

// A Loan is scratch files for a user that does not close them.
type Loan struct {
	Create func() (File, error)
	files  []File
}

// Take creates a file.
func (l *Loan) Take() (io.ReadWriteSeeker, error) {
	file, err := l.Create()
	if err == nil {
		l.files = append(l.files, file)
	}
	return file, err
}

// Close closes all that were taken.
func (l *Loan) Close() {
	for _, file := range l.files {
		_ = file.Close() // its content is no longer needed
	}
}
