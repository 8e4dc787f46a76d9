//! The flags for sign-in with JWTs.

use std::path::PathBuf;

use clap::{ArgGroup, Args, builder::BoolishValueParser};
use serde::{Deserialize, Deserializer};

use crate::{
    Jwt,
    cli::{failure::Failure, files::read_secret},
};

#[derive(Args)]
#[command(next_help_heading = "Sign-in with your own JWTs")]
pub struct JwtFlags {
    #[command(flatten)]
    first: Issuer,
    /// Further issuers, as a JSON list of objects with the settings above
    #[arg(long, env = "TIDELOG_JWT_ISSUERS", hide_env_values = true, value_name = "JSON")]
    jwt_issuers: Option<String>,
    /// A file that holds that list
    #[arg(long, env = "TIDELOG_JWT_ISSUERS_FILE", value_name = "FILE")]
    #[arg(conflicts_with = "jwt_issuers")]
    jwt_issuers_file: Option<PathBuf>,
}

// One issuer's settings, from flags or from JSON. A doc comment would replace the help's summary.
#[derive(Args, Default, Deserialize)]
#[command(group(ArgGroup::new("jwt_keys").requires("jwt_issuer")))]
#[serde(default, deny_unknown_fields)]
struct Issuer {
    /// The `iss` that a token must have
    #[arg(long, env = "TIDELOG_JWT_ISSUER", value_name = "ISSUER", requires = "jwt_keys")]
    #[serde(rename = "issuer")]
    jwt_issuer: Option<String>,
    /// The audience that a token must name; repeat it to take any of several
    // Commas do not separate audiences, since one may hold a comma.
    #[arg(long, env = "TIDELOG_JWT_AUDIENCE", value_name = "AUDIENCE", requires = "jwt_keys")]
    #[serde(rename = "audience", deserialize_with = "one_or_several")]
    jwt_audience: Vec<String>,
    /// The claim that names the audience, such as azp or client_id [default: aud]
    #[arg(long, env = "TIDELOG_JWT_AUDIENCE_CLAIM", value_name = "CLAIM", requires = "jwt_keys")]
    #[serde(rename = "audience_claim")]
    jwt_audience_claim: Option<String>,
    /// Take tokens that name no audience too; safe only if the issuer serves nobody else
    #[arg(long, env = "TIDELOG_JWT_AUDIENCE_OPTIONAL", value_parser = BoolishValueParser::new())]
    #[serde(rename = "audience_optional")]
    jwt_audience_optional: bool,
    /// The claim with a new player's name; of several, the first that has one [default: name]
    #[arg(long, env = "TIDELOG_JWT_NAME_CLAIM", value_name = "CLAIM", requires = "jwt_keys")]
    #[arg(value_delimiter = ',')]
    #[serde(rename = "name_claim", deserialize_with = "one_or_several")]
    jwt_name_claim: Vec<String>,
    /// The secret of HS256 tokens, at least 32 bytes
    #[arg(long, env = "TIDELOG_JWT_SECRET", hide_env_values = true, value_name = "SECRET")]
    #[arg(group = "jwt_keys", allow_hyphen_values = true)]
    #[serde(rename = "secret")]
    jwt_secret: Option<String>,
    /// A file that holds that secret
    #[arg(long, env = "TIDELOG_JWT_SECRET_FILE", value_name = "FILE", group = "jwt_keys")]
    #[serde(rename = "secret_file")]
    jwt_secret_file: Option<PathBuf>,
    /// A JWKS file with the issuer's public keys
    #[arg(long, env = "TIDELOG_JWKS_FILE", value_name = "FILE", group = "jwt_keys")]
    jwks_file: Option<PathBuf>,
    /// The URL of such a JWKS
    #[arg(long, env = "TIDELOG_JWKS_URL", hide_env_values = true, value_name = "URL")]
    #[arg(group = "jwt_keys")]
    jwks_url: Option<String>,
}

impl JwtFlags {
    pub fn secret_files(&self) -> [&Option<PathBuf>; 2] {
        [&self.first.jwt_secret_file, &self.jwt_issuers_file]
    }

    /// The issuer of the flags, and then those of the list.
    pub fn read(self) -> Result<Vec<Jwt>, Failure> {
        let stored = self.jwt_issuers_file.as_deref().map(read_secret).transpose()?;
        let listed = stored.or(self.jwt_issuers).as_deref().map(read_list).transpose()?;
        let first = Some(self.first).filter(|first| first.jwt_issuer.is_some());
        first.into_iter().chain(listed.unwrap_or_default()).map(Issuer::read).collect()
    }
}

impl Issuer {
    fn read(self) -> Result<Jwt, Failure> {
        let nameless = || Failure::new("each entry of the JWT issuers needs an \"issuer\"");
        let issuer = &self.jwt_issuer.ok_or_else(nameless)?;
        let needs = |what| Failure::new(format!("the JWT issuer {issuer:?} needs {what}"));
        if self.jwt_audience.is_empty() && !self.jwt_audience_optional {
            return Err(needs(
                "an audience: give --jwt-audience, and for tokens with no `aud` also \
                 --jwt-audience-claim, or else --jwt-audience-optional",
            ));
        }
        let mut audiences = self.jwt_audience.into_iter();
        let audience = &audiences.next().unwrap_or_default();
        let mut jwt = match (self.jwt_secret, self.jwt_secret_file, self.jwks_file, self.jwks_url) {
            (Some(secret), None, None, None) => Jwt::with_secret(issuer, audience, secret),
            (None, Some(file), None, None) => {
                Jwt::with_secret(issuer, audience, read_secret(&file)?)
            }
            (None, None, Some(file), None) => Jwt::with_jwks_file(issuer, audience, file),
            (None, None, None, Some(url)) => Jwt::with_jwks_url(issuer, audience, url),
            _ => return Err(needs("exactly one of secret, secret_file, jwks_file and jwks_url")),
        };
        jwt = audiences.fold(jwt, Jwt::or_audience);
        if let Some(claim) = self.jwt_audience_claim {
            jwt = jwt.audience_claim(claim);
        }
        if self.jwt_audience_optional {
            jwt = jwt.audience_optional();
        }
        if !self.jwt_name_claim.is_empty() {
            jwt = jwt.name_claims(self.jwt_name_claim);
        }
        Ok(jwt)
    }
}

fn read_list(json: &str) -> Result<Vec<Issuer>, Failure> {
    serde_json::from_str(json).map_err(|error| {
        let mut problem = error.to_string();
        // serde quotes a misplaced value, which may be a secret.
        if problem.starts_with("invalid") && error.is_data() {
            let (line, column) = (error.line(), error.column());
            problem = format!("a value of the wrong type at line {line} column {column}");
        }
        Failure::new(format!("the JWT issuers must be a JSON list of settings: {problem}"))
    })
}

fn one_or_several<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected text, or a list of texts")]
    enum Texts {
        One(String),
        Several(Vec<String>),
    }

    Ok(match Texts::deserialize(json)? {
        Texts::One(text) => vec![text],
        Texts::Several(texts) => texts,
    })
}
