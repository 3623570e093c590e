package value

import (
	"math/big"
	"slices"
	"strconv"
)

// AppendBigEndian appends the digits of an integer of any size in two's complement.
func AppendBigEndian(dst, data []byte) []byte {
	negative := len(data) > 0 && data[0] >= 0x80
	if len(data) > 8 {
		number := new(big.Int).SetBytes(data)
		if negative {
			number.Sub(number, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
		}
		return number.Append(dst, 10)
	}
	var number int64
	if negative {
		number = -1
	}
	for _, b := range data {
		number = number<<8 | int64(b)
	}
	return strconv.AppendInt(dst, number, 10)
}

// PlacePoint divides the integer with which a text ends by ten to the power of scale.
func PlacePoint(text []byte, start, scale int) []byte {
	if text[start] == '-' {
		start++
	}
	for ; scale < 0 && text[start] != '0'; scale++ {
		text = append(text, '0')
	}
	if scale <= 0 {
		return text
	}
	for len(text)-start <= scale {
		text = slices.Insert(text, start, '0')
	}
	return slices.Insert(text, len(text)-scale, '.')
}
