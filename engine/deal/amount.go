package deal

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// An Amount is an exact sum of money or chips, counted in ten-thousandths. [One] is a whole dollar or chip.
type Amount int64

// These are a cent, a whole unit, and the most that a player can put in or be paid, so that no sum within a deal overflows.
const (
	Cent      Amount = 100
	One       Amount = 100 * Cent
	MaxAmount Amount = 10_000_000_000_000 * One
	decimals         = 4
)

// FromFloat rounds a floating-point number to an amount. It reports whether the number is in range.
func FromFloat(number float64) (Amount, bool) {
	whole, fraction := math.Modf(number)
	if !(math.Abs(whole) <= float64(MaxAmount/One)) { // This also refuses NaN.
		return 0, false
	}
	return Amount(whole)*One + Amount(math.Round(fraction*float64(One))), true
}

// ParseAmount is the inverse of [Amount.String].
func ParseAmount(text string) (Amount, error) {
	whole, fraction, _ := strings.Cut(text, ".")
	number, err := strconv.ParseInt(whole+fraction+strings.Repeat("0", max(0, decimals-len(fraction))), 10, 64)
	if err != nil || whole == "" || len(fraction) > decimals {
		return 0, fmt.Errorf("%.40q is not an amount", text)
	}
	return Amount(number), nil
}

// AddUp adds two amounts. The sum stops just past MaxAmount, and the replay then reports it as too large.
func AddUp(total, amount Amount) Amount { return min(total+amount, MaxAmount+1) }

// Append writes a whole amount without a point, and any other amount with at least two decimals.
func (a Amount) Append(dst []byte) []byte {
	if a < 0 {
		dst, a = append(dst, '-'), -a
	}
	if whole := a / One; whole < 10 { // as most are
		return appendFraction(append(dst, '0'+byte(whole)), a%One)
	}
	return appendFraction(strconv.AppendInt(dst, int64(a/One), 10), a%One)
}

// Float returns the amount in dollars or chips, which may not be exact.
func (a Amount) Float() float64 { return float64(a) / float64(One) }

func (a Amount) String() string { return string(a.Append(nil)) }

func appendFraction(dst []byte, fraction Amount) []byte {
	if fraction == 0 {
		return dst
	}
	cents, rest := byte(fraction/Cent), byte(fraction%Cent)
	switch dst = append(dst, '.', '0'+cents/10, '0'+cents%10); {
	case rest%10 != 0:
		return append(dst, '0'+rest/10, '0'+rest%10)
	case rest != 0:
		return append(dst, '0'+rest/10)
	}
	return dst
}

// A Sum is any number of amounts. A season of play chips can outgrow 64 bits.
type Sum struct {
	// The sum is Low, plus 2⁶⁴ for each time that Low has wrapped around.
	Low   Amount
	Wraps int64
}

// Add adds another sum.
func (s *Sum) Add(other Sum) {
	low := s.Low + other.Low
	if (low^s.Low)&(low^other.Low) < 0 { // the sign of the result differs from both signs
		s.Wraps += int64(other.Low>>63) | 1
	}
	s.Low, s.Wraps = low, s.Wraps+other.Wraps
}

// Append writes the sum as [Amount.Append] writes an amount.
func (s Sum) Append(dst []byte) []byte {
	if s.Wraps == 0 && s.Low != math.MinInt64 {
		return s.Low.Append(dst)
	}
	total := new(big.Int).Lsh(big.NewInt(s.Wraps), 64)
	if total.Add(total, big.NewInt(int64(s.Low))).Sign() < 0 {
		dst = append(dst, '-')
	}
	whole, fraction := total.QuoRem(total.Abs(total), big.NewInt(int64(One)), new(big.Int))
	return appendFraction(whole.Append(dst, 10), Amount(fraction.Int64()))
}

// SumOf rounds a number of ten-thousandths, or of their squares, which must be less than 2¹²⁶.
func SumOf(number float64) Sum {
	if number = math.Round(number); math.Abs(number) < 1<<62 {
		return Sum{Low: Amount(number)}
	}
	wraps := math.Floor(number/(1<<64) + 0.5)
	return Sum{Low: Amount(number - wraps*(1<<64)), Wraps: int64(wraps)}
}

// AppendCents writes the sum with two decimals or more, also if it is whole.
func (s Sum) AppendCents(dst []byte) []byte {
	start := len(dst)
	if dst = s.Append(dst); bytes.IndexByte(dst[start:], '.') < 0 {
		dst = append(dst, ".00"...)
	}
	return dst
}

// Float returns the number of ten-thousandths, which may not be exact.
func (s Sum) Float() float64 { return float64(s.Low) + float64(s.Wraps)*(1<<64) }

// Sigmas returns how many standard deviations a sum is, to four decimals. It reports false if the variance is 0.
func Sigmas(sum, variance Sum) (_ Amount, known bool) {
	return FromFloat(sum.Float() / math.Sqrt(variance.Float()))
}

func gcd(a, b Amount) Amount {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
