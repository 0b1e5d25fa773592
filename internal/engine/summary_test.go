package engine

import (
	"reflect"
	"testing"
)

func TestSummarySurvivesItsEncoding(t *testing.T) {
	for _, want := range []Summary{{}, {Quirks: 200}, {Encoded: make([]byte, 300)}, {Promise: []byte("p")}, {[]byte("terms"), 1, []byte("promise")}} {
		data := want.Pack()
		got := Summary{[]byte("stale"), 2, []byte("stale")}
		err := got.Unpack(data)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v, %v; want %#v", got, err, want)
		}
	}
}

func TestSummaryThatIsCutShortIsRefused(t *testing.T) {
	data := (&Summary{Encoded: []byte("terms")}).Pack()
	for size := range data {
		if new(Summary).Unpack(data[:size]) == nil {
			t.Errorf("%q was accepted", data[:size])
		}
	}
}
