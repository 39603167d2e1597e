package safehttp

import (
	"net"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// Trusted lists the hosts that the operator allows, private or not.
type Trusted []trustedHost

// trustedHost with no port is trusted on every port.
type trustedHost struct{ name, port string }

// ParseTrusted reads a comma-separated list of host[:port]. A pasted scheme or path is ignored.
func ParseTrusted(list string) Trusted {
	var hosts Trusted
	for _, entry := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		if ip := net.ParseIP(entry); ip != nil {
			hosts = append(hosts, trustedHost{name: ip.String()})
			continue
		}
		if !strings.Contains(entry, "://") {
			entry = "//" + entry
		}
		if link, err := url.Parse(entry); err == nil && link.Hostname() != "" {
			hosts = append(hosts, trustedHost{Canonical(link.Hostname()), link.Port()})
		}
	}
	return hosts
}

// Allows reports whether the link's host and port are trusted.
func (t Trusted) Allows(link *url.URL) bool {
	port := link.Port()
	if port == "" {
		port = "80"
		if link.Scheme == "https" {
			port = "443"
		}
	}
	return t.has(link.Hostname(), port)
}

func (t Trusted) has(name, port string) bool {
	name = Canonical(name)
	for _, host := range t {
		if host.name == name && (host.port == "" || host.port == port) {
			return true
		}
	}
	return false
}

// Canonical spells a host name as a resolver would see it: plain lower-case letters and no final dot.
func Canonical(host string) string {
	host = strings.ReplaceAll(norm.NFKC.String(host), "。", ".")
	return strings.TrimRight(strings.ToLower(host), ".")
}

// PrivateHost reports whether a host is private by its spelling alone. It resolves nothing.
func PrivateHost(host string) bool {
	host = Canonical(host)
	if strings.Contains(host, ":") {
		// An address with a zone does not parse, and only link-local addresses have one.
		return !Public(net.ParseIP(host))
	}
	labels := strings.Split(host, ".")
	last := labels[len(labels)-1]
	if last != "" && last[0] >= '0' && last[0] <= '9' {
		return !Public(numericIPv4(labels))
	}
	switch last {
	case "localhost", "localdomain", "local", "internal", "intranet", "lan", "home", "corp", "private", "arpa", "svc":
		return true
	}
	// A name without a dot is completed from the machine's own search domains.
	return len(labels) == 1
}

// numericIPv4 reads the spellings that inet_aton accepts: 127.1, 0x7f.0.0.1, 0177.0.0.1, 2130706433.
func numericIPv4(parts []string) net.IP {
	if len(parts) > net.IPv4len {
		return nil
	}
	var address uint64
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 32 - 8*i
		}
		value, err := strconv.ParseUint(part, 0, bits)
		if err != nil {
			return nil
		}
		address = address<<bits | value
	}
	return net.IPv4(byte(address>>24), byte(address>>16), byte(address>>8), byte(address))
}

// reservedRanges are the special-purpose blocks of the IANA registries, and the one public
// address at which Azure serves its machines' configuration.
const reservedRanges = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32 169.254.0.0/16
	172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24
	203.0.113.0/24 224.0.0.0/3 2001::/23 2001:db8::/32 2002::/16 3fff::/20`

var reserved struct {
	once   sync.Once
	blocks []*net.IPNet
}

// nat64Prefix leads an IPv6 address that a gateway turns into the IPv4 address in its last four bytes.
const nat64Prefix = "\x00\x64\xff\x9b\x00\x00\x00\x00\x00\x00\x00\x00"

// Public reports whether an address is on the open internet.
func Public(ip net.IP) bool {
	reserved.once.Do(func() {
		for _, cidr := range strings.Fields(reservedRanges) {
			_, block, _ := net.ParseCIDR(cidr)
			reserved.blocks = append(reserved.blocks, block)
		}
	})
	if strings.HasPrefix(string(ip), nat64Prefix) {
		ip = ip[len(nat64Prefix):]
	}
	// All of IPv6's global unicast is within 2000::/3.
	if ip.To4() == nil && (len(ip) != net.IPv6len || ip[0]&0xe0 != 0x20) {
		return false
	}
	for _, block := range reserved.blocks {
		if block.Contains(ip) {
			return false
		}
	}
	return true
}
