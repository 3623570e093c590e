package disk

import "hash/crc32"

// A Checksum is the CRC-32C of the first Size bytes of a file. Checkpoints store it.
type Checksum struct {
	Size int64  `json:"size"`
	CRC  uint32 `json:"crc32c"`
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Write adds the next bytes.
func (c *Checksum) Write(p []byte) (int, error) {
	c.Size, c.CRC = c.Size+int64(len(p)), crc32.Update(c.CRC, castagnoli, p)
	return len(p), nil
}
