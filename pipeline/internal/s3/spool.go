package s3

import "github.com/showdown/showdown/pipeline/internal/disk"

// A spool keeps one part until the store has it: the start in memory, and the rest in a file.
type spool struct {
	maxHeld int
	scratch func() (disk.File, error)

	held []byte
	file disk.File // nil until it is needed
	size int64
}

func (s *spool) add(p []byte) (err error) {
	n := min(len(p), s.maxHeld-len(s.held))
	if need := len(s.held) + n; need > cap(s.held) { // append could pass the limit
		s.held = append(make([]byte, 0, min(s.maxHeld, max(need, min(8*need, minPartSize), 2*len(s.held)))), s.held...)
	}
	s.held, s.size = append(s.held, p[:n]...), s.size+int64(n)
	if n == len(p) {
		return nil
	}
	if s.file == nil {
		if s.file, err = s.scratch(); err != nil {
			return err
		}
	}
	n, err = s.file.WriteAt(p[n:], s.size-int64(len(s.held)))
	s.size += int64(n)
	return err
}

// ReadAt must stay within the size.
func (s *spool) ReadAt(p []byte, offset int64) (int, error) {
	held := int64(len(s.held))
	n := copy(p, s.held[min(offset, held):])
	if n == len(p) {
		return n, nil
	}
	more, err := s.file.ReadAt(p[n:], offset+int64(n)-held)
	return n + more, err
}

func (s *spool) reset() { s.held, s.size = s.held[:0], 0 }

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close() // nothing in it is wanted any more
	}
	s.held, s.file = nil, nil
}
