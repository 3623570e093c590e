package value

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"unicode/utf8"
)

// maxExponent keeps a short cell from standing for a huge number. Every float64 fits.
const maxExponent = 400

// A Decimal is an exact number. It refers to the text that it was read from.
type Decimal struct {
	whole, fraction []byte // the digits; whole has no leading zero
	exponent        int
	negative        bool
}

// ParseDecimal reads a number such as 12, -0.50 or 1e6.
func ParseDecimal(text []byte) (Decimal, error) {
	d, ok := ReadDecimal(text)
	switch {
	case ok:
		return d, nil
	case bytes.ContainsRune(text, ','):
		return Decimal{}, fmt.Errorf("%.40q is not a number: a comma could mark decimals or thousands, so write it as in 1234.50", text)
	}
	return Decimal{}, fmt.Errorf("%.40q is not a number", text)
}

var writtenAmount = regexp.MustCompile(`^[-+]?\p{Sc}? ?-?\d+([.,]\d+)* ?[\p{Sc}%]?$`)

// LooksLikeAmount reports whether a text that is no Decimal is a number for people, such
// as 1,200, 9,5 or $30. Such texts do not sort in the order of their values.
func LooksLikeAmount(text []byte) bool {
	isMark := func(char rune) bool { return char == ',' || char == '%' || char == '$' || char >= utf8.RuneSelf }
	return bytes.ContainsFunc(text, isMark) && writtenAmount.Match(text)
}

// ReadDecimal is ParseDecimal for text that may well be no number.
func ReadDecimal(text []byte) (d Decimal, ok bool) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		d.negative, text = text[0] == '-', text[1:]
	}
	d.whole, text = cutDigits(text)
	if len(text) > 0 && text[0] == '.' {
		d.fraction, text = cutDigits(text[1:])
	}
	ok = len(d.whole)+len(d.fraction) > 0
	for len(d.whole) > 0 && d.whole[0] == '0' {
		d.whole = d.whole[1:]
	}
	if !ok || len(text) == 0 {
		return d, ok
	}
	exponent, err := strconv.Atoi(string(text[1:]))
	d.exponent = exponent
	return d, text[0]|0x20 == 'e' && err == nil && -maxExponent <= exponent && exponent <= maxExponent
}

func cutDigits(text []byte) (digits, rest []byte) {
	end := 0
	for end < len(text) && text[end]-'0' <= 9 {
		end++
	}
	return text[:end], text[end:]
}

// Append appends the number as JSON allows it, with the decimals that it was given.
func (d *Decimal) Append(dst []byte) []byte {
	if d.negative {
		dst = append(dst, '-')
	}
	if dst = append(dst, d.whole...); len(d.whole) == 0 {
		dst = append(dst, '0')
	}
	if len(d.fraction) > 0 {
		dst = append(append(dst, '.'), d.fraction...)
	}
	if d.exponent != 0 {
		dst = strconv.AppendInt(append(dst, 'e'), int64(d.exponent), 10)
	}
	return dst
}

// Size returns how many digits the number has before and after its point, when it
// is written without an exponent.
func (d *Decimal) Size() (whole, scale int) {
	return max(0, len(d.whole)+d.exponent), max(0, len(d.fraction)-d.exponent)
}

// Rat returns the number for arithmetic.
func (d *Decimal) Rat() *big.Rat {
	exact, _ := new(big.Rat).SetString(string(d.Append(nil))) // it is a number
	return exact
}

// Scaled returns the number times ten to the power of scale, without any fraction. The result must fit.
func (d *Decimal) Scaled(scale int) (scaled int64) {
	for power := len(d.whole) - 1 + d.exponent; power >= -scale; power-- {
		scaled = 10*scaled + int64(d.Digit(power))
	}
	if d.negative {
		return -scaled
	}
	return scaled
}

// Digit returns the digit at a power of ten, such as the tenths at -1.
func (d *Decimal) Digit(power int) byte {
	switch power -= d.exponent; {
	case power >= len(d.whole) || power < -len(d.fraction):
		return 0
	case power >= 0:
		return d.whole[len(d.whole)-1-power] - '0'
	}
	return d.fraction[-1-power] - '0'
}

// Powers returns the powers of ten of the first and the last digit that are not 0. For the
// number 0, sign is 0.
func (d *Decimal) Powers() (sign, first, last int) {
	first, last = len(d.whole)-1+d.exponent, d.exponent-len(d.fraction)
	for first >= last && d.Digit(first) == 0 {
		first--
	}
	for first > last && d.Digit(last) == 0 {
		last++
	}
	switch {
	case first < last:
		return 0, 0, 0
	case d.negative:
		return -1, first, last
	}
	return 1, first, last
}

// Compare orders two numbers by value.
func (d *Decimal) Compare(other *Decimal) int {
	sign, first, last := d.Powers()
	otherSign, otherFirst, otherLast := other.Powers()
	if sign != otherSign {
		return cmp.Compare(sign, otherSign)
	}
	order := cmp.Compare(first, otherFirst)
	for power := first; order == 0 && power >= min(last, otherLast); power-- {
		order = cmp.Compare(d.Digit(power), other.Digit(power))
	}
	return sign * order
}

// AppendShortest spells the number with no exponent and no needless zero.
func (d *Decimal) AppendShortest(dst []byte) []byte {
	sign, first, last := d.Powers()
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
