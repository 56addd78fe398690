module;
#include <SDL3/SDL.h>
#include <imgui.h>
#include <algorithm>
#include <cstdint>
#include <vector>
module testbed;

import jounce;
import jounce.sdl;

namespace samples {
namespace {

void update_texture(SDL_Renderer* renderer, ImTextureData& data) {
  auto* texture = static_cast<SDL_Texture*>(data.BackendUserData);
  if (data.Status == ImTextureStatus_WantDestroy) {
    SDL_DestroyTexture(texture);
    data.BackendUserData = nullptr;
    data.SetTexID(ImTextureID_Invalid);
    return data.SetStatus(ImTextureStatus_Destroyed);
  }
  if (data.Status == ImTextureStatus_WantCreate) {
    texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                data.Width, data.Height);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    data.BackendUserData = texture;
    data.SetTexID(reinterpret_cast<std::uintptr_t>(texture));
  } else if (data.Status != ImTextureStatus_WantUpdates) {
    return;
  }
  SDL_UpdateTexture(texture, nullptr, data.GetPixels(), data.GetPitch());
  data.SetStatus(ImTextureStatus_OK);
}

void draw_list(SDL_Renderer* renderer, const ImDrawList& list) {
  std::vector<SDL_FColor> colors;
  for (const ImDrawVert& vertex : list.VtxBuffer) {
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(vertex.col);
    colors.push_back({color.x, color.y, color.z, color.w});
  }
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4 area = command.ClipRect;
    const SDL_Rect clip{static_cast<int>(area.x), static_cast<int>(area.y),
                        static_cast<int>(area.z - area.x), static_cast<int>(area.w - area.y)};
    if (command.ElemCount == 0 || clip.w <= 0 || clip.h <= 0) continue;
    SDL_SetRenderClipRect(renderer, &clip);
    const ImDrawVert& first = list.VtxBuffer[0];
    SDL_RenderGeometryRaw(
        renderer, static_cast<SDL_Texture*>(command.TexRef._TexData->BackendUserData), &first.pos.x,
        sizeof first, colors.data(), sizeof(SDL_FColor), &first.uv.x, sizeof first,
        list.VtxBuffer.Size, list.IdxBuffer.Data + command.IdxOffset,
        static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
  }
  SDL_SetRenderClipRect(renderer, nullptr);
}

}  // namespace

Gui::Gui(Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
}

Gui::~Gui() { ImGui::DestroyContext(); }

bool Gui::take(const SDL_Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  switch (event.type) {
    case SDL_EVENT_MOUSE_MOTION: io.AddMousePosEvent(event.motion.x, event.motion.y); return false;
    case SDL_EVENT_MOUSE_WHEEL:
      io.AddMouseWheelEvent(event.wheel.x, event.wheel.y);
      return io.WantCaptureMouse;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      if (event.button.button == SDL_BUTTON_LEFT) io.AddMouseButtonEvent(0, event.button.down);
      return io.WantCaptureMouse && event.button.down;
    case SDL_EVENT_RENDER_DEVICE_RESET:
      for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) {
        if (texture->Status != ImTextureStatus_OK) continue;
        SDL_DestroyTexture(static_cast<SDL_Texture*>(texture->BackendUserData));
        texture->SetStatus(ImTextureStatus_WantCreate);
      }
      return false;
    default: return false;
  }
}

void Gui::begin(float seconds) {
  ImGui::GetIO().DisplaySize = {window_.size().x, window_.size().y};
  ImGui::GetIO().DeltaTime = std::max(seconds, 1e-4f);
  ImGui::NewFrame();
}

void Gui::end() {
  ImGui::Render();
  window_.flush();
  const ImDrawData& data = *ImGui::GetDrawData();
  for (ImTextureData* texture : *data.Textures) update_texture(window_.sdl_renderer(), *texture);
  int pixels = 0;
  SDL_GetRenderOutputSize(window_.sdl_renderer(), &pixels, nullptr);
  const float density = static_cast<float>(pixels) / window_.size().x;
  SDL_SetRenderScale(window_.sdl_renderer(), density, density);
  for (const ImDrawList* list : data.CmdLists) draw_list(window_.sdl_renderer(), *list);
  SDL_SetRenderScale(window_.sdl_renderer(), 1, 1);
}

}  // namespace samples
