//! Takes back the grants that a database gives each new table by default, as Supabase's does to
//! `anon`. The tables hold every secret.
//!
//! That is done once for each table, so that what the operator grants afterwards stays. The table's
//! comment says that it is done. It names the table's oid, because a restore makes the table anew,
//! with the old comment and the default grants. Those may be any role's, since any may restore.

use std::collections::BTreeSet;

use sqlx::{AssertSqlSafe, PgConnection};

use crate::store::database::migrations::postgres_tables;

/// The statements that are due, each with the role that it takes a privilege from.
const STATEMENTS: &str = "
    WITH tables AS (
        SELECT c.oid, comment
        FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace,
             concat('tidelog has revoked the default grants on table ', c.oid) AS comment
        WHERE nspname = current_schema() AND relname::text = ANY ($1)
          AND pg_has_role(relowner, 'USAGE')
          AND obj_description(c.oid, 'pg_class') IS DISTINCT FROM comment
    ), with_sequences AS (
        SELECT oid FROM tables
        UNION SELECT objid FROM pg_depend JOIN tables ON refobjid = tables.oid
        WHERE classid = 'pg_class'::regclass AND refclassid = classid AND deptype = 'i'
    )
    SELECT format('REVOKE %s ON %s FROM %s CASCADE', privilege_type, oid::regclass, role), role
    FROM pg_class JOIN with_sequences USING (oid), aclexplode(relacl) AS held,
         COALESCE(NULLIF(grantee, 0)::regrole::text, 'PUBLIC') AS role
    WHERE grantee <> relowner AND (grantee = 0 OR (grantee, privilege_type) IN (
        SELECT given.grantee, given.privilege_type
        FROM pg_default_acl, aclexplode(defaclacl) AS given
        WHERE defaclnamespace IN (0, relnamespace) AND defaclobjtype = relkind))
    UNION ALL
    SELECT format('COMMENT ON TABLE %s IS %L', oid::regclass, comment), NULL FROM tables";

/// Gives a row if the tables have been made anew since [`revoke_defaults`].
pub const IS_DUE: &str = "
    SELECT 1 FROM pg_class WHERE oid = to_regclass('events') AND pg_has_role(relowner, 'USAGE')
    AND obj_description(oid, 'pg_class')
        IS DISTINCT FROM concat('tidelog has revoked the default grants on table ', oid)";

/// Leaves alone the tables that the connection's role does not own.
pub async fn revoke_defaults(connection: &mut PgConnection) -> Result<(), sqlx::Error> {
    let due = sqlx::query_as(STATEMENTS).bind(Vec::from_iter(postgres_tables()));
    let due: Vec<(String, Option<String>)> = due.fetch_all(&mut *connection).await?;
    let (statements, roles): (Vec<_>, Vec<_>) = due.into_iter().unzip();
    if !statements.is_empty() {
        sqlx::raw_sql(AssertSqlSafe(statements.join(";"))).execute(connection).await?;
    }
    for role in BTreeSet::from_iter(roles.into_iter().flatten()) {
        tracing::warn!(role, "revoked default grants on the tables; grant by name what is needed");
    }
    Ok(())
}
