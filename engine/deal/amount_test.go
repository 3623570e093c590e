package deal

import (
	"math"
	"testing"
)

func TestAmountText(t *testing.T) {
	for amount, want := range map[Amount]string{
		0: "0", 100 * One: "100", One + 50*Cent: "1.50", -5 * Cent: "-0.05", 1250: "0.125", 1: "0.0001", -MaxAmount: "-10000000000000",
	} {
		var sum Sum
		sum.Add(Sum{Low: amount})
		if got, summed := amount.String(), string(sum.Append([]byte("10"))); got != want || summed != "10"+want {
			t.Errorf("%d: got %s, and %s as a sum after 10; want %s", int64(amount), got, summed, want)
		}
		if got, err := ParseAmount(want); got != amount || err != nil {
			t.Errorf("%s is read as %d, %v", want, int64(got), err)
		}
	}
	for _, text := range []string{"", ".5", "1.00001", "1e3", "1.-5", "$1"} {
		if got, err := ParseAmount(text); err == nil {
			t.Errorf("%q is taken for %s", text, got)
		}
	}
}

func TestFromFloat(t *testing.T) {
	for number, want := range map[float64]Amount{0.29: 29 * Cent, -1.1: -110 * Cent, 0.99999: One, 1e13: MaxAmount} {
		if got, ok := FromFloat(number); got != want || !ok {
			t.Errorf("%v: got %s, %v", number, got, ok)
		}
	}
	for _, number := range []float64{2e13, -2e13, math.Inf(1), math.NaN()} {
		if got, ok := FromFloat(number); ok {
			t.Errorf("%v is taken for %s", number, got)
		}
	}
}

func TestLargeTotals(t *testing.T) {
	var sum Sum
	var capped Amount
	for range 1000 {
		sum.Add(Sum{Low: MaxAmount})
		capped = AddUp(capped, MaxAmount)
	}
	sum.Add(Sum{Low: -Cent})
	if got := string(sum.Append(nil)); got != "9999999999999999.99" || capped != MaxAmount+1 {
		t.Errorf("got a sum of %s, and %s from AddUp", got, capped)
	}
}
