use super::{hosts::Hosts, url};

fn read(rest: &str, variables: &[(&str, &str)]) -> Result<(Hosts, String), String> {
    let environment = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.into());
    let (hosts, warnings) = url::read(&format!("postgres://{rest}"), &environment)?;
    Ok((hosts, warnings.join("\n")))
}

#[test]
fn hosts_and_ports_are_paired_as_libpq_pairs_them() {
    for (url, name) in [
        ("ada:p%40ss@a:1,[::1]:2,c:3/my%20games", "a:1,[::1]:2,c:3/my games"),
        ("ada@/games?host=a,b&port=7", "a:7,b:7/games"),
        ("a:1/games?host=b&dbname=other", "b:1/other"),
        ("/games", "x:8,y:9/games"),
    ] {
        let (hosts, warnings) = read(url, &[("PGHOST", "x,y"), ("PGPORT", "8,9")]).unwrap();
        assert_eq!((hosts.name(), warnings.as_str()), (format!("postgres://{name}"), ""));
    }
    let (hosts, _) = read("a%2Bb+c@%2Frun%2Fpg/games?options=-ca%3D1&options=-cb", &[]).unwrap();
    let host = hosts.current();
    assert_eq!(host.get_socket().unwrap().to_str(), Some("/run/pg"));
    assert_eq!(host.get_username(), "a+b+c");
    assert!(host.get_options().unwrap().ends_with("-ca=1 -cb"));
}

#[test]
fn a_root_certificate_turns_checking_on() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for (query, variable, mode, warning) in [
        ("", "", "Prefer", ""),
        ("sslmode=allow", "", "Prefer", ""),
        ("ssl=true", "", "Require", ""),
        ("sslmode=verify-full&ssl=true", "", "VerifyFull", ""),
        ("sslmode=require", file, "VerifyFull", ""),
        ("sslmode=verify-ca", file, "VerifyFull", ""),
        ("sslmode=verify-ca", "", "VerifyFull", ""),
        ("sslrootcert=system", "", "VerifyFull", ""),
        ("sslmode=require", "system", "VerifyFull", "makes the sslmode verify-full"),
        ("sslmode=verify-full&channel_binding=require", "", "VerifyFull", "channel_binding"),
        ("channel_binding=prefer&gssencmode=disable&keepalives=1", "", "Prefer", "keepalives"),
    ] {
        let (hosts, warnings) =
            read(&format!("db/games?{query}"), &[("PGSSLROOTCERT", variable)]).unwrap();
        assert_eq!(format!("{:?}", hosts.current().get_ssl_mode()), mode, "{query}");
        let as_expected = warnings.contains(warning) && warnings.is_empty() == warning.is_empty();
        assert!(as_expected, "{query}: {warnings}");
    }
}

#[test]
fn what_cannot_be_honoured_safely_is_refused_by_name() {
    for query in [
        "channel_binding=require&sslmode=require",
        "require_auth=scram-sha-256",
        "requirepeer=postgres",
        "gssencmode=require",
        "sslcertmode=require",
        "sslcrl=revoked.pem",
        "sslcrldir=revoked",
        "ssl_min_protocol_version=TLSv1.3",
        "service=games",
        "sslrootcert=system&sslmode=disable",
        "sslrootcert=missing.pem&sslmode=require",
        "statement-cache-capacity=many",
        "sslmode=verify",
        "port=1,2",
    ] {
        let problem = read(&format!("db/games?{query}"), &[]).err().expect(query);
        assert!(problem.contains(query.split('=').next().unwrap()), "{problem}");
    }
    for variable in [("PGCHANNELBINDING", "require"), ("PGSSLMODE", "verify_full")] {
        assert!(read("db/games", &[variable]).is_err(), "{variable:?}");
    }
}

#[test]
fn a_warning_names_a_parameter_but_no_part_of_a_password() {
    let (_, warnings) = read("db/games?sslmod=require&password=open&sesame=1", &[]).unwrap();
    assert!(warnings.contains("sslmod") && !warnings.contains("sesame"), "{warnings}");
}

#[test]
fn an_at_sign_may_be_in_a_value_but_not_in_what_could_be_the_rest_of_a_password() {
    for url in
        ["db/games?user=ada@host", "db?user=ada@host&dbname=games", "b:c@db/games?user=ada@host"]
    {
        let (hosts, _) = read(url, &[("PGPORT", "1")]).unwrap();
        assert_eq!(
            (&*hosts.name(), hosts.current().get_username()),
            ("postgres://db:1/games", "ada@host")
        );
    }
    for url in ["ada:1/2@db/games", "ada:1?2@db/games", "ada:1#2@db/games"] {
        assert!(read(url, &[]).is_err_and(|problem| problem.contains("percent-encode")), "{url}");
    }
}

#[test]
fn a_plus_and_a_hash_in_a_value_are_themselves() {
    let (hosts, _) = read("db/games?user=a+b#1&sslmode=verify-full", &[]).unwrap();
    assert_eq!(hosts.current().get_username(), "a+b#1");
    assert_eq!(format!("{:?}", hosts.current().get_ssl_mode()), "VerifyFull");
}
