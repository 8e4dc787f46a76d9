//! Finds a caller's address, also behind trusted proxies.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use ipnet::IpNet;
use tonic::Request;

#[derive(Debug, thiserror::Error)]
#[error("the trusted proxy {0:?} is no address or range; write one like 10.0.0.7 or 10.0.0.0/8")]
pub struct BadProxy(String);

#[derive(Default)]
pub struct TrustedProxies(Vec<IpNet>);

impl TrustedProxies {
    pub fn parse(ranges: &[String]) -> Result<Self, BadProxy> {
        let parse = |range: &String| {
            let one_address = |_| range.trim().parse::<IpAddr>().map(|it| it.to_canonical().into());
            range.trim().parse().or_else(one_address).map_err(|_| BadProxy(range.clone()))
        };
        ranges.iter().map(parse).collect::<Result<_, _>>().map(Self)
    }

    /// The address that quotas go by, or `None` for a call made in this process.
    pub fn caller_address<T>(&self, request: &Request<T>) -> Option<IpAddr> {
        let mut address = request.remote_addr()?.ip().to_canonical();
        if self.trusts(address) {
            // Each proxy appends its own peer. The caller wrote whatever is further left.
            let lines = request.metadata().as_ref().get_all("x-forwarded-for").into_iter().rev();
            let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
            for hop in hops.map_while(parse_hop) {
                address = hop;
                if !self.trusts(hop) {
                    break;
                }
            }
        }
        Some(match address {
            // An IPv6 host can use any address of its /64, so those count as one.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }

    fn trusts(&self, address: IpAddr) -> bool {
        self.0.iter().any(|range| range.contains(&address))
    }
}

/// Some proxies add the port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let address = hop.parse().or_else(|_| hop.parse().map(|it: SocketAddr| it.ip()));
    Some(address.ok()?.to_canonical())
}
