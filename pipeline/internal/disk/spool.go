package disk

// A Spool holds bytes until they are read: the first bytes in memory, and the rest in a scratch file.
type Spool struct {
	// MaxHeld is how many bytes stay in memory.
	MaxHeld int
	// Scratch creates the file. It is called only if more than MaxHeld bytes are written.
	Scratch func() (File, error)

	held []byte
	file File // It is nil until it is needed.
	size int64
}

// Write appends to the spool.
func (s *Spool) Write(p []byte) (_ int, err error) {
	const fastGrowthUpTo = 5 << 20
	n := min(len(p), s.MaxHeld-len(s.held))
	if need := len(s.held) + n; need > cap(s.held) { // append could pass the limit
		s.held = append(make([]byte, 0, min(s.MaxHeld, max(need, min(8*need, fastGrowthUpTo), 2*len(s.held)))), s.held...)
	}
	s.held, s.size = append(s.held, p[:n]...), s.size+int64(n)
	if n == len(p) {
		return n, nil
	}
	if s.file == nil {
		if s.file, err = s.Scratch(); err != nil {
			return n, err
		}
	}
	more, err := s.file.WriteAt(p[n:], s.size-int64(len(s.held)))
	s.size += int64(more)
	return n + more, err
}

// Size returns how many bytes the spool holds.
func (s *Spool) Size() int64 { return s.size }

// ReadAt must stay within the size.
func (s *Spool) ReadAt(p []byte, offset int64) (int, error) {
	held := int64(len(s.held))
	n := copy(p, s.held[min(offset, held):])
	if n == len(p) {
		return n, nil
	}
	more, err := s.file.ReadAt(p[n:], offset+int64(n)-held)
	return n + more, err
}

// Reset empties the spool, and keeps its memory and its file for reuse.
func (s *Spool) Reset() { s.held, s.size = s.held[:0], 0 }

// Close frees the memory and the file.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.file.Close() // nothing in it is wanted any more
	}
	s.held, s.file = nil, nil
}
