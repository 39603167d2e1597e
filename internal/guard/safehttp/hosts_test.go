package safehttp

import (
	"fmt"
	"net"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestPrivateHost(t *testing.T) {
	for _, host := range strings.Fields(`localhost LOCALHOST. a.localhost wiki printer.local db.internal ｌｏｃａｌｈｏｓｔ 127。0。0。1
		0 0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.1 0x7f.1 0177.0.0.1 2130706433 169.254.0.9 172.31.0.1 192.168.1.1 224.0.0.1 255.255.255.255 1.2.3.4.5 256.1.1.1
		:: ::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fd00::1 fe80::1%eth0 ff02::1`) {
		assert.True(t, PrivateHost(host), host)
	}
	for _, host := range strings.Fields(`example.com 10.example.com localhost.example.com 172.32.0.1 93.184.216.34 2606:2800::1 64:ff9b::5db8:d822`) {
		assert.False(t, PrivateHost(host), host)
	}
}

func TestEverySpellingOfAnAddressAgrees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := uint32(rapid.Byte().Draw(t, "first").(byte))<<24 | rapid.Uint32Max(1<<24-1).Draw(t, "rest").(uint32)
		ip := net.IPv4(byte(n>>24), byte(n>>16), byte(n>>8), byte(n))
		for _, host := range []string{ip.String(), fmt.Sprint(n), fmt.Sprintf("0x%x", n), fmt.Sprintf("0%o.%d", n>>24, n&0xffffff), "::ffff:" + ip.String()} {
			assert.Equal(t, !Public(ip), PrivateHost(host), host)
		}
	})
}

func TestTrusted(t *testing.T) {
	trusted := ParseTrusted(" Wiki.Corp , https://docs.corp:8443/path,, [::1]:81, fd00::2, secure.corp:443")
	for text, want := range map[string]bool{
		"http://wiki.corp:9/a": true, "https://docs.corp:8443": true, "http://[::1]:81": true, "http://[fd00::2]": true, "https://secure.corp": true,
		"http://a.wiki.corp": false, "https://docs.corp": false, "http://[::1]": false, "http://secure.corp": false,
	} {
		link, err := url.Parse(text)
		require.NoError(t, err)
		assert.Equal(t, want, trusted.Allows(link), text)
	}
	assert.Empty(t, ParseTrusted(""))
}
