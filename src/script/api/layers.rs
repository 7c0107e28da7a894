//! The calls that add, delete, reorder and name layers.

use petri::{Pattern, Snapshot};

use super::call::Api;
use crate::script::fault::{Fault, Result};
use crate::script::session::Session;
use crate::script::value::Text;

pub fn add_to(api: &mut Api) {
    api.add("addlayer", |session, ()| {
        let blank = Snapshot::new(Pattern::new(), session.layers.rule().clone());
        let layer = session.layers.add_copy(false)?;
        layer.content.replace(blank);
        layer.name = "untitled".to_owned();
        Ok(session.layers.peek().current)
    });
    api.add("clone", |session, ()| copy(session, true));
    api.add("duplicate", |session, ()| copy(session, false));
    api.add("dellayer", delete);
    api.add("movelayer", |session, (from, to): (i64, i64)| {
        let from = session.layers.index(Some(from))?;
        let to = session.layers.index(Some(to))?;
        let workspace = session.layers.workspace_mut()?;
        let layer = workspace.layers.remove(from);
        workspace.layers.insert(to, layer);
        workspace.current = to;
        Ok(())
    });
    api.add("setlayer", |session, index: i64| {
        let index = session.layers.index(Some(index))?;
        session.layers.workspace_mut()?.current = index;
        Ok(())
    });
    api.add("getlayer", |session, ()| Ok(session.layers.peek().current));
    api.add("numlayers", |session, ()| {
        Ok(session.layers.peek().layers.len())
    });
    api.add("maxlayers", |session, ()| Ok(session.layers.max_count()));
    api.add("setname", |session, (name, index): (Text, Option<i64>)| {
        let index = session.layers.index(index)?;
        if !name.is_empty() {
            session.layers.workspace_mut()?.layers[index].rename(&name);
        }
        Ok(())
    });
    api.add("getname", |session, index: Option<i64>| {
        let index = session.layers.index(index)?;
        Ok(session.layers.peek().layers[index].name.clone())
    });
}

fn copy(session: &mut Session, is_clone: bool) -> Result<usize> {
    let view = session.view();
    session.layers.add_copy(is_clone)?.view = view;
    Ok(session.layers.peek().current)
}

fn delete(session: &mut Session, (): ()) -> Result<()> {
    let workspace = session.layers.workspace_mut()?;
    if workspace.layers.len() == 1 {
        let cause = "the only layer cannot be deleted";
        return Err(Fault::Refused(cause.to_owned()));
    }
    let deleted = workspace.layers.remove(workspace.current);
    workspace.current = workspace.current.saturating_sub(1);
    session
        .reset_states
        .retain(|start| start.layer != deleted.id);
    Ok(())
}
