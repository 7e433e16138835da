//! The memories of engines, kept by their types.

use std::any::{Any, TypeId};

type Erased = Box<dyn Any + Send + Sync>;

/// One [`Engine::Memory`](super::Engine::Memory) of each type that has been asked for. An engine that
/// hands its work to others can use this as its own memory.
#[derive(Debug, Default)]
pub struct Memories {
    /// The latest to be asked for. Most workspaces serve one engine, and need no list.
    latest: Option<Erased>,
    latest_type: Option<TypeId>,
    others: Vec<Erased>,
}

impl Memories {
    /// The memory of this type, which is new if there is none.
    #[inline]
    pub fn get_mut<Memory: Any + Default + Send + Sync>(&mut self) -> &mut Memory {
        if self.latest_type != Some(TypeId::of::<Memory>()) {
            self.bring_forward::<Memory>();
        }
        let latest = self.latest.as_mut().and_then(|latest| latest.downcast_mut());
        latest.expect("the latest memory has this type")
    }

    #[inline(never)]
    fn bring_forward<Memory: Any + Default + Send + Sync>(&mut self) {
        let memory = match self.others.iter().position(|other| other.is::<Memory>()) {
            Some(place) => self.others.swap_remove(place),
            None => Box::new(Memory::default()),
        };
        self.others.extend(self.latest.replace(memory));
        self.latest_type = Some(TypeId::of::<Memory>());
    }

    /// The memory of this type, if there is one.
    #[inline]
    pub fn get<Memory: Any>(&self) -> Option<&Memory> {
        self.latest.iter().chain(&self.others).find_map(|memory| memory.downcast_ref())
    }
}
