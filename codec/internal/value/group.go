package value

import "bytes"

// AppendGroup appends the key of a cell in a group column of this type. Keys compare as the
// values do, and all spellings of one value, such as 2 and 2.0, have one key.
func (t Type) AppendGroup(dst, cell []byte, clock *Clock) (_ []byte, err error) {
	if dst, err = t.AppendOrder(dst, cell, false, clock); err != nil {
		return dst, err
	}
	dst = append(dst, 0)
	if number, ok := ReadDecimal(cell); ok && t == Number {
		return number.appendShortest(dst), nil
	}
	return t.Append(dst, cell, clock)
}

// GroupText returns the value in a key from [Type.AppendGroup]. The type must not be Text, which may hold a zero byte.
func GroupText(key []byte) []byte { return key[bytes.LastIndexByte(key, 0)+1:] }

// appendShortest spells the number with no exponent and no needless zero.
func (d *Decimal) appendShortest(dst []byte) []byte {
	sign, first, last := d.powers()
	if sign < 0 {
		dst = append(dst, '-')
	}
	for power := max(first, 0); power >= min(last, 0); power-- {
		if power == -1 {
			dst = append(dst, '.')
		}
		dst = append(dst, '0'+d.Digit(power))
	}
	return dst
}
